// One family tree: a row for each generation, a double line for a marriage, and children hung from a bar.

const BOX = { width: 104, height: 44, column: 126, row: 112 };
const SURE = 0.7;

function treeChart(name, tree) {
  return chart(name, (room) => {
    const places = arrange(tree);
    const extent = (field) => Math.max(...[...places.values()].map((place) => place[field]));
    const width = Math.max(room, extent("column") * BOX.column + BOX.width + 8);
    const left = (width - extent("column") * BOX.column) / 2;
    const at = (person) => ({
      x: left + places.get(person).column * BOX.column,
      y: 64 + places.get(person).row * BOX.row,
    });
    const [lines, marks, bars] = [[], [], []];
    function draw(points, kind, tie) {
      lines.push(shape(`kin ${kind} ${tie?.confidence < SURE ? "unsure" : ""}`, linePath(points)));
      const answers = tie && { tip: () => `${inPlainWords(tie)}\n${groundsOf(tie)}`, open: () => openTie(tie) };
      if (tie) marks.push(...points.slice(1).map((to, index) => ({ ...points[index], to, ...answers })));
    }
    // The height for a bar above a row: the lowest that no other bar takes along its length.
    function lane(xs, y) {
      const bar = { from: Math.min(...xs) - 6, to: Math.max(...xs) + 6, y: y - BOX.height / 2 - 14 };
      while (bars.some((other) => other.y === bar.y && other.from < bar.to && bar.from < other.to)) bar.y -= 8;
      return bars.push(bar) && bar.y;
    }
    for (const home of tree.homes) drawHousehold(home, at, draw, lane);
    const words = tree.links.map((tie) => {
      const [from, to] = [at(tie.a), at(tie.b)].map(({ x, y }) => ({ x: x + 22, y }));
      const y = lane([from.x, to.x], to.y);
      draw([from, { x: from.x, y }, { x: to.x, y }, to], "distant", tie);
      return caption(from.x + 5, from.y < to.y ? from.y + BOX.height / 2 + 14 : y - 4, tie.words[0], "quiet halo");
    });
    const people = [...places.keys()];
    for (const person of people) {
      const { x, y } = at(person);
      const answers = { r: BOX.height / 2, tip: () => person.name, open: () => go(characterView(person)) };
      marks.unshift({ x: x - 30, y, to: { x: x + 30, y }, ...answers });
    }
    const nodes = [lines, people.map((person) => personBox(person, at(person))), words];
    return { width, height: 64 + extent("row") * BOX.row + BOX.height, nodes, marks };
  });
}

function drawHousehold({ partners, children, marriage, ties }, at, draw, lane) {
  const [first, second] = partners.map(at).sort((a, b) => a.x - b.x);
  let stem = first;
  if (second) {
    const isAdjacent = first.y === second.y && second.x - first.x < 1.5 * BOX.column;
    const y = Math.max(first.y, second.y) + (isAdjacent ? 0 : BOX.height / 2 + 10);
    const way = isAdjacent ? [first, second] : [first, { x: first.x, y }, { x: second.x, y }, second];
    for (const shift of marriage ? [-2, 2] : [0])
      draw(
        way.map(({ x, y }) => ({ x: x + shift, y: y + shift })),
        marriage ? "marriage" : "",
        marriage || null,
      );
    stem = { x: (first.x + second.x) / 2, y: y + (marriage ? 2 : 0) };
  }
  if (!children.length) return;
  const xs = [...children.map((child) => at(child).x), ...(stem ? [stem.x] : [])];
  const y = lane(xs, Math.min(...children.map((child) => at(child).y)));
  if (stem)
    draw(
      [stem, { x: stem.x, y }],
      "",
      largest(ties, (tie) => tie.confidence),
    );
  draw(
    [
      { x: Math.min(...xs), y },
      { x: Math.max(...xs), y },
    ],
    "",
  );
  children.forEach((child, index) => draw([{ x: at(child).x, y }, at(child)], "descent", ties[index]));
}

// By the genealogists' custom, a woman's box is round and a man's is square.
function personBox(person, { x, y }) {
  const words = person.name.split(" ");
  const cuts = words.map((_, at) => [words.slice(0, at + 1).join(" "), words.slice(at + 1).join(" ")].filter(Boolean));
  const lines =
    widthOf(person.name) <= BOX.width - 16 ? [person.name] : largest(cuts, (cut) => -Math.max(...cut.map(widthOf)));
  const box = { x: round(x - BOX.width / 2), y: y - BOX.height / 2, width: BOX.width, height: BOX.height };
  const rx = { female: BOX.height / 2, male: 0 }[person.gender] ?? 9;
  return svg(
    "g",
    { class: "relative" },
    svg("rect", { ...box, rx, class: "box", style: tint(person) }),
    lines.map((line, at) =>
      caption(x, y + 4.5 + 15 * (at - (lines.length - 1) / 2), fitted(line, BOX.width - 10), "label middle"),
    ),
  );
}
