// Who appears where: a row of bars for each character, all on one scale.

function presenceChart(people) {
  return chart("Who appears in which chapter", (width) => {
    const row = people.length > 6 ? 34 : 46;
    const left = Math.min(width * 0.36, Math.max(...people.map(({ name }) => widthOf(name))) + 28);
    const axis = timeAxis(left, width - 4);
    const counts = people.map((person) =>
      axis.stretches.map((stretch) => overlapping(person.mentions, stretch).length),
    );
    const most = Math.max(1, ...counts.flat());
    const [nodes, marks] = [[], []];
    people.forEach((person, index) => {
      const base = (index + 1) * row;
      const bars = axis.stretches
        .map((stretch, at) => ({ ...stretch, count: counts[index][at] }))
        .filter((bar) => bar.count);
      const tall = ({ count }) => Math.max(2, (row - 6) * Math.sqrt(count / most));
      const outline = (bar) => boxPath(bar.left + 0.5, base, Math.max(1, bar.width - 1), -tall(bar));
      const name = { x: 6, y: base - 10, r: 5 };
      nodes.push(
        shape("rule", `M0 ${base + 0.5}H${width}`),
        shape("solid", circlePath(name, 5), person.colour),
        shape("solid bars", bars.map(outline).join(""), person.colour),
        caption(18, base - 5.5, fitted(person.name, left - 24), "label"),
      );
      const tip = () => `${person.name}: ${counted(person.mentions.length, "mention")}`;
      marks.push({ ...name, to: { x: left - 16, y: name.y }, tip, open: () => go(characterView(person)) });
      for (const bar of bars) {
        marks.push({
          x: bar.left + bar.width / 2,
          y: base - 9,
          tip: () => `${person.name}: ${counted(bar.count, "mention")}\n${placeOf(bar)}`,
          open: () => openMentions([person], bar),
        });
      }
    });
    const bottom = people.length * row;
    return { height: bottom + AXIS_HEIGHT, nodes: [nodes, axis.nodes(0, bottom)], marks };
  });
}

// One character's mentions and lines of speech.
function activityChart(person) {
  function counting(title, noun, spans) {
    function draw(axis, top, height) {
      const bars = axis.stretches.map((stretch) => {
        const own = overlapping(spans, stretch);
        const tip = () => `${counted(own.length, noun)}\n${placeOf(stretch)}`;
        return {
          ...stretch,
          value: own.length,
          colour: person.colour,
          tip,
          open: () => openPassages(nameLink(person), own),
        };
      });
      return barPanel(
        axis,
        top,
        height,
        bars.filter((bar) => bar.value),
        0,
        Math.max(2, ...bars.map((bar) => bar.value)),
      );
    }
    return spans.length ? [{ title, height: 64, draw }] : [];
  }
  const panels = [
    ...counting("Mentions", "mention", person.mentions),
    ...counting("Lines spoken", "line", person.lines),
  ];
  return chart(`${person.name} through the book`, (width) => stackedPanels(width, panels));
}
