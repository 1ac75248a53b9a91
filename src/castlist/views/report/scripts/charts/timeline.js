// Charts that run from the first chapter to the last one read. Every chapter is as wide as the next.

const AXIS_HEIGHT = 40;
const NARROWEST_BAR = 5;

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}

function timeAxis(left, right) {
  const count = known.limit + 1;
  const each = (right - left) / count;
  function at(offset) {
    const { index, start, end } = chapterAt(offset);
    return left + each * (index + Math.max(0, Math.min(1, (offset - start) / (end - start))));
  }
  // Chapters, in groups where they would be too narrow.
  const size = Math.ceil(NARROWEST_BAR / each);
  const bars = [];
  for (let first = 0; first < count; first += size) {
    const last = Math.min(count, first + size) - 1;
    bars.push({ first, last, start: chapters[first].start, end: chapters[last].end });
  }
  function nodes(top, bottom) {
    const step = Math.max(1, roundStep(44 / each));
    const ticks = chapters.slice(0, count).filter(({ index }) => index === 0 || (index + 1) % step === 0);
    const books = story.books.slice(1).filter(isRead);
    return [
      books.map((book) => shape("boundary", `M${round(at(book.start))} ${top}V${bottom + 4}`)),
      ticks.map(({ index }) => caption(left + each * (index + 0.5), bottom + 16, index + 1, "quiet middle")),
      caption((left + right) / 2, bottom + 33, "Chapters, counted from the start", "quiet middle"),
    ];
  }
  const placed = (stretch) => ({ ...stretch, left: at(stretch.start), width: at(stretch.end - 1) - at(stretch.start) });
  // Names can be counted in any stretch, which matters in a book with hardly any chapters.
  const stretches = chapters.length < 3 && story.slices.length <= 70 ? readSlices() : bars;
  return { left, right, at, nodes, bars: bars.map(placed), stretches: stretches.map(placed) };
}

// A scale from `low` at the bottom to `high` at the top, with its rules.
function valueAxis(axis, top, height, low, high) {
  const y = (value) => top + (height * (high - value)) / (high - low);
  const step = roundStep(Math.abs(high - low) / Math.max(2, height / 38));
  const nodes = [];
  for (let at = Math.ceil(Math.min(low, high) / step); at * step <= Math.max(low, high) + 1e-9; at++) {
    const level = round(y(at * step));
    nodes.push(shape("rule", `M${axis.left} ${level}H${axis.right}`));
    nodes.push(caption(axis.left - 6, level + 4, Number((at * step).toPrecision(3)), "quiet end"));
  }
  return { y, nodes };
}

// `bars` have a `value`, a `colour`, a `tip` and an `open`.
function barPanel(axis, top, height, bars, low, high) {
  const { y, nodes } = valueAxis(axis, top, height, low, high);
  const outline = ({ left, width, value }) => boxPath(left + 0.5, y(0), Math.max(1, width - 1), y(value) - y(0));
  const shapes = [...grouped(bars, (bar) => bar.colour)].map(([colour, own]) =>
    shape("solid", own.map(outline).join(""), colour),
  );
  const marks = bars.map((bar) => {
    const x = bar.left + bar.width / 2;
    return { x, y: y(bar.value), to: { x, y: y(0) }, tip: bar.tip, open: bar.open };
  });
  return { nodes: [nodes, shapes], marks };
}

// The pair's cosine distance in each slice that has been read; null where either is absent.
function distancesOf(a, b) {
  const row = story.distances.find((each) => pairKey({ rank: each.a }, { rank: each.b }) === pairKey(a, b));
  const step = (slice, at) =>
    row.cosine[at] === null ? null : { slice, value: row.cosine[at], margin: row.margin[at] };
  return row ? readSlices().map(step) : [];
}

// `curves` have the two `people`, a `colour`, and `steps` from `distancesOf`. Alike is up.
function distancePanel(axis, top, height, curves) {
  const all = curves.flatMap((curve) => curve.steps).filter(Boolean);
  const reach = (sign) => all.map(({ value, margin }) => value + sign * (margin ?? 0));
  const [near, far] = all.length ? [Math.max(0, Math.min(...reach(-1))), Math.max(...reach(1)) + 0.01] : [0, 1];
  const { y, nodes } = valueAxis(axis, top, height, far, near);
  const place = ({ slice, value, margin }, sign = 0) => ({
    x: (axis.at(slice.start) + axis.at(slice.end - 1)) / 2,
    y: y(Math.max(0, value + sign * (margin ?? 0))),
  });
  const [bands, lines, marks] = [[], [], []];
  for (const { people, colour, steps } of curves) {
    const runs = [[]];
    for (const step of steps) step ? runs.at(-1).push(step) : runs.push([]);
    const along = (run, sign) => run.map((step) => place(step, sign));
    const own = runs.flat().map((step) => ({
      ...place(step),
      tip: () =>
        `${people.map(({ name }) => name).join(" and ")}: distance ${step.value.toFixed(2)}\n${placeOf(step.slice)}`,
      open: () => openMentions(people, step.slice),
    }));
    bands.push(
      shape("band", runs.map((run) => linePath([...along(run, -1), ...along(run, 1).reverse()])).join(""), colour),
    );
    lines.push(shape("curve", runs.map((run) => linePath(along(run))).join(""), colour));
    lines.push(shape("solid points", own.map((mark) => circlePath(mark, 2.2)).join(""), colour));
    marks.push(own);
  }
  return { nodes: [nodes, bands, lines], marks: marks.flat(), ends: marks.map((own) => own.at(-1)) };
}

// Panels one above another, over one axis. Each is { title, height, draw(axis, top, height), turns }.
function stackedPanels(width, panels) {
  const axis = timeAxis(38, width - 8);
  const [nodes, marks] = [[], []];
  let top = 0;
  for (const { title, height, draw, turns = [] } of panels) {
    const drawn = draw(axis, top + 40, height);
    nodes.push(caption(0, top + 22, fitted(title, width - 48), "label"), drawn.nodes);
    marks.push(...drawn.marks);
    for (const turn of turns) {
      const mark = {
        x: axis.at(turn.start),
        y: top + 36,
        r: 5,
        tip: () => `${inPlainWords(turn)}\n${turnPlace(turn)}`,
      };
      nodes.push(shape("turn", `M${round(mark.x)} ${mark.y}v${height + 4}`), shape("ink", diamondPath(mark, 6)));
      marks.push({ ...mark, open: () => openTurn(turn) });
    }
    top += 48 + height;
  }
  return { height: top + AXIS_HEIGHT - 8, nodes: [nodes, axis.nodes(34, top - 8)], marks };
}

const diamondPath = ({ x, y }, r) => `M${round(x)} ${round(y - r)}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;
