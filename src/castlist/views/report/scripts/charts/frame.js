// What every chart has: a size, a tip, a click, the arrow keys, and a download.
//
// `draw(width)` gives { height, nodes, marks }, and a `width` if it needs more. A mark is a place that answers:
// { x, y, tip, open }, with a radius `r`, or with `to` for a line. Charts have thousands, so they are not elements.

const REACH = 16; // pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SMALLEST_SCALE = 0.72;
const ruler = document.createElement("canvas").getContext("2d");

function chart(name, draw) {
  const tip = html("div", { class: "tip", role: "status" });
  const label = `${name}. The arrow keys move through the chart, and Enter opens.`;
  const picture = svg("svg", { tabindex: 0, role: "application", "aria-label": label });
  const save = button("SVG", () => saveChart(name, picture), {
    class: "save",
    "aria-label": `Download as SVG: ${name}`,
  });
  const figure = html("figure", { class: "chart" }, html("div", { class: "scroll" }, picture), tip, save);
  const cursor = svg("path", { class: "cursor" });
  let [drawing, current] = [{ marks: [] }, null];

  function point(mark) {
    if (mark === current) return;
    current = mark;
    drawing.onPoint?.(mark);
    picture.classList.toggle("pointing", Boolean(mark));
    cursor.setAttribute("d", !mark ? "" : mark.to ? linePath([mark, mark.to]) : circlePath(mark, (mark.r ?? 3) + 3));
    tip.textContent = mark?.tip() ?? "";
    if (!mark) return;
    const { x, y } = new DOMPoint(middleOf(mark).x, middleOf(mark).y).matrixTransform(picture.getScreenCTM());
    const box = figure.getBoundingClientRect();
    tip.style.left = `${Math.max(0, Math.min(box.width - tip.offsetWidth, x - box.left - tip.offsetWidth / 2))}px`;
    tip.style.top = `${y - box.top - tip.offsetHeight - 12 - (mark.r ?? 0)}px`;
  }

  function under({ clientX, clientY }) {
    const place = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
    const nearest = largest(drawing.marks, (mark) => -gapTo(mark, place));
    return nearest && gapTo(nearest, place) < REACH ? nearest : null;
  }

  function onkeydown(event) {
    if (event.key === "Enter") current?.open();
    else if (ARROWS[event.key]) {
      point(current ? nextMark(drawing.marks, current, ARROWS[event.key]) : drawing.marks[0]);
      cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else return;
    event.preventDefault();
  }

  const onpointermove = (event) => point(under(event));
  const onclick = (event) => under(event)?.open();
  furnish(picture, { onpointermove, onpointerleave: () => point(null), onclick, onkeydown }, []);
  picture.addEventListener("blur", () => (tip.textContent = ""));

  figure.draw = (room = figure.clientWidth) => {
    point(null);
    drawing = { width: room, ...draw(room) };
    const { width, height, nodes } = drawing;
    const scale = Math.max(SMALLEST_SCALE, Math.min(1, room / width));
    furnish(picture, { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale }, []);
    refill(picture, nodes, cursor);
  };
  return figure;
}

// Charts are drawn once they are in the page. All are measured first, so that it is laid out only once.
function drawCharts(parent) {
  const figures = [...parent.querySelectorAll(".chart")].map((figure) => [figure, figure.clientWidth]);
  for (const [figure, width] of figures) figure.draw(width);
}

const middleOf = (mark) => (mark.to ? { x: (mark.x + mark.to.x) / 2, y: (mark.y + mark.to.y) / 2 } : mark);

function gapTo({ x, y, to, r = 0 }, place) {
  const [dx, dy] = to ? [to.x - x, to.y - y] : [0, 0];
  const along = Math.max(0, Math.min(1, ((place.x - x) * dx + (place.y - y) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x + along * dx - place.x, y + along * dy - place.y) - r;
}

function nextMark(marks, from, [right, down]) {
  function effort(mark) {
    const [dx, dy] = [middleOf(mark).x - middleOf(from).x, middleOf(mark).y - middleOf(from).y];
    const ahead = dx * right + dy * down;
    return ahead > 0.01 ? ahead + 4 * Math.abs(dx * down + dy * right) : Infinity;
  }
  const next = largest(marks, (mark) => -effort(mark));
  return effort(next) < Infinity ? next : from;
}

// The file has to stand without the page's style sheet.
function saveChart(name, picture) {
  const kept = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "opacity"];
  const forText = ["font-family", "font-size", "font-weight", "text-anchor", "paint-order", "stroke-linejoin"];
  const copy = picture.cloneNode(true);
  const originals = picture.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((node, index) => {
    const style = getComputedStyle(originals[index]);
    for (const each of [...kept, ...(node.tagName === "text" ? forText : ["stroke-linecap"])]) {
      node.setAttribute(each, style.getPropertyValue(each));
    }
    for (const each of ["class", "style"]) node.removeAttribute(each);
  });
  for (const each of ["tabindex", "role", "aria-label", "class"]) copy.removeAttribute(each);
  copy.lastChild.remove();
  const paper = svg("rect", { width: "100%", height: "100%", fill: getComputedStyle(picture).backgroundColor });
  copy.prepend(svg("title", {}, name), paper);
  download(
    `${name.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}.svg`,
    "image/svg+xml",
    new XMLSerializer().serializeToString(copy),
  );
}

const round = (number) => Math.round(10 * number) / 10;
const linePath = (points) => points.map(({ x, y }, at) => `${at ? "L" : "M"}${round(x)} ${round(y)}`).join("");
const boxPath = (x, y, width, height) => `M${round(x)} ${round(y)}h${round(width)}v${round(height)}h${-round(width)}z`;
const circlePath = ({ x, y }, r) =>
  `M${round(x - r)} ${round(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const shape = (kind, d, colour, attributes) =>
  svg("path", { class: kind, d, style: colour && `--colour:${colour}`, ...attributes });
const caption = (x, y, words, kind = "") => svg("text", { x: round(x), y: round(y), class: kind }, words);

function widthOf(words) {
  ruler.font = "500 13px Inter, system-ui, sans-serif";
  return ruler.measureText(words).width;
}

function fitted(words, room) {
  const letters = Array.from(words);
  if (widthOf(words) <= room) return words;
  while (letters.length > 1 && widthOf(`${letters.join("")}…`) > room) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

// Gives each point's name the first side that is free, the most important first. One with no free side goes unnamed.
function placeNames(points, width, height) {
  const taken = points.map(({ x, y, r }) => ({ left: x - r, right: x + r, top: y - r, bottom: y + r }));
  const isFree = (box) =>
    box.left >= 0 &&
    box.right <= width &&
    box.top >= 0 &&
    box.bottom <= height &&
    taken.every(
      (other) =>
        other.right <= box.left || other.left >= box.right || other.bottom <= box.top || other.top >= box.bottom,
    );
  return points.map(({ x, y, r, name }) => {
    const words = fitted(name, 150);
    const half = widthOf(words) / 2 + 2;
    const sides = [
      [0, r + 9],
      [0, -r - 9],
      [r + half + 2, 0],
      [-r - half - 2, 0],
      [half - r, r + 9],
      [r - half, r + 9],
    ];
    const box = sides
      .map(([dx, dy]) => ({ left: x + dx - half, right: x + dx + half, top: y + dy - 8, bottom: y + dy + 8 }))
      .find(isFree);
    if (box) taken.push(box);
    return box && caption(box.left + half, box.bottom - 3.5, words, "label middle halo");
  });
}
