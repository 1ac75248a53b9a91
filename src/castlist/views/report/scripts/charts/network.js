// The network of a stretch of chapters. Each character's place is fixed beforehand, so nobody moves with the slider.

const TIES_EACH = 2; // that everybody keeps, however weak
const CLOSE_KIN = ["spouse", "parent", "sibling"];
const TIE_STYLES = {
  family: "Family",
  social: "Friends, lovers, enemies",
  professional: "Work",
  other: "Others who talk",
};
const TONE_STYLES = { warm: "Warm", neutral: "Neutral or mixed", hostile: "Hostile" };

function networkOf(first, last, size) {
  const inStretch = (row) => row.chapter >= first && row.chapter <= last;
  const stretch = { start: chapters[first].start, end: chapters[last].end };
  const countOf = (person) => firstAfter(person.mentions, stretch.end) - firstAfter(person.mentions, stretch.start);
  const hasTalk = (person) => person.pairs.some((pair) => pair.talk.some(inStretch));
  const people = known.cast
    .filter((person) => person.place && (countOf(person) || hasTalk(person)))
    .map((person) => ({ person, count: countOf(person) }))
    .sort((a, b) => b.count - a.count)
    .slice(0, size);
  const shown = new Set(people.map(({ person }) => person));
  const edges = [...new Set([...shown].flatMap((person) => person.pairs))]
    .filter((pair) => shown.has(pair.a) && shown.has(pair.b))
    .map((pair) => ({ pair, talk: pair.talk.filter(inStretch), tie: tieAt(pair, last) }))
    .map((edge) => ({ ...edge, weight: talkOf(edge), tone: toneIn(edge.pair, first, last) }))
    .filter(({ weight, tie }) => weight || (first === 0 && CLOSE_KIN.includes(tie?.type)))
    .sort((a, b) => b.weight - a.weight);
  const drawn = new Map([...shown].map((person) => [person, 0]));
  for (const [index, edge] of edges.entries()) {
    const { a, b } = edge.pair;
    const isNeeded = Math.min(drawn.get(a), drawn.get(b)) < TIES_EACH || edge.tie?.type === "spouse";
    edge.isChief = isNeeded || index < Math.max(24, 1.5 * shown.size);
    if (edge.isChief) for (const person of [a, b]) drawn.set(person, drawn.get(person) + 1);
  }
  return { people, edges };
}

function drawNetwork(width, { people, edges }) {
  const legend = networkLegend(width);
  const height = width < 640 ? 480 : Math.max(480, Math.min(width * 0.62, innerHeight - 290));
  const margin = Math.min(64, width * 0.08);
  const most = Math.max(1, ...people.map(({ count }) => count));
  const points = new Map();
  for (const { person, count } of people) {
    const [across, down] = person.place;
    const point = {
      x: margin + across * (width - 2 * margin),
      y: 22 + down * (height - 56),
      name: person.name,
      person,
    };
    point.r = round(4 + (width < 640 ? 9 : 15) * Math.sqrt(count / most));
    points.set(person, {
      ...point,
      tip: () => `${person.name}: ${counted(count, "mention")}`,
      open: () => go(characterView(person)),
    });
  }
  const heaviest = edges[0]?.weight || 1;
  const lines = edges.map((edge) => {
    const [from, to] = [points.get(edge.pair.a), points.get(edge.pair.b)];
    const thickness = round(0.9 + 6 * Math.sqrt(edge.weight / heaviest));
    const kind = !edge.tie || edge.tie.type === "acquaintance" ? "other" : edge.tie.category;
    const node = tieLine(linePath([from, to]), kind, edge.tone ?? "neutral", thickness);
    node.classList.toggle("minor", !edge.isChief);
    return { ...edge, node, x: from.x, y: from.y, to, tip: () => edgeTip(edge), open: () => openEdge(edge) };
  });
  const discs = [...points.values()].map((point) =>
    shape("solid disc", circlePath(point, point.r), point.person.colour),
  );
  // Pointing at somebody shows all their ties, the weak ones too, and fades the rest.
  function onPoint(mark) {
    for (const { pair, node } of lines) {
      const isOwn = pair.a === mark?.person || pair.b === mark?.person;
      node.classList.toggle("own", isOwn);
      node.classList.toggle("faded", Boolean(mark?.person) && !isOwn);
    }
  }
  const nodes = [lines.map(({ node }) => node).reverse(), discs, placeNames([...points.values()], width, height)];
  nodes.push(svg("g", { transform: `translate(0 ${round(height)})` }, legend.nodes));
  if (!people.length) nodes.push(caption(width / 2, height / 2, "Nobody of the cast is named here.", "quiet middle"));
  return {
    height: height + legend.height,
    nodes,
    marks: [...points.values(), ...lines.filter((line) => line.isChief)],
    onPoint,
  };
}

function tieLine(d, kind, tone, thickness) {
  const dashes = { social: `${6 + thickness} ${3 + thickness / 2}`, professional: `0.1 ${2.5 + 1.6 * thickness}` };
  const attributes = {
    "stroke-width": kind === "professional" ? thickness + 0.8 : thickness,
    "stroke-dasharray": dashes[kind],
  };
  return shape(`tie ${kind} ${tone}`, d, null, attributes);
}

function networkLegend(width) {
  const entries = [
    ...Object.entries(TIE_STYLES).map(([kind, words]) => [kind, "neutral", words]),
    ...Object.entries(TONE_STYLES).map(([tone, words]) => ["family", tone, words]),
  ];
  let [x, y] = [2, 14];
  const nodes = entries.map(([kind, tone, words], index) => {
    const length = widthOf(words) + 50;
    x += index === Object.keys(TIE_STYLES).length ? 40 : 0;
    if (x + length > width) [x, y] = [2, y + 20];
    x += length;
    return [tieLine(`M${round(x - length)} ${y}h28`, kind, tone, 2.5), caption(x - length + 35, y + 4, words, "quiet")];
  });
  return { nodes, height: y + 12 };
}

function edgeTip({ pair, tie, weight, tone }) {
  const facts = [weight >= 1 && `about ${counted(Math.round(weight), "speech", "speeches")}`, tone];
  return [tie ? inPlainWords(tie) : `${pair.a.name} and ${pair.b.name}`, facts.filter(Boolean).join(", ")]
    .join("\n")
    .trim();
}

function openEdge({ pair, tie, talk }) {
  if (tie && (tie.type !== "acquaintance" || !talk.length)) openTie(tie);
  else openPassages(listed([pair.a, pair.b].map(nameLink)), talk, storyLink(pair));
}
