// Trajectories: distances from one character, and paths on a plane.

function distanceChart(subject, others) {
  return chart(`Distance from ${subject.name}`, (width) => {
    const room = Math.min(width * 0.26, Math.max(0, ...others.map(({ name }) => widthOf(name))) + 26);
    const [axis, height] = [timeAxis(38, width - room), 300];
    const curves = others.map((other) => ({
      people: [subject, other],
      colour: other.colour,
      steps: distancesOf(subject, other),
    }));
    const { nodes, marks, ends } = distancePanel(axis, 34, height, curves);
    const named = others
      .map((person, index) => ({ person, y: ends[index]?.y }))
      .filter(({ y }) => y)
      .sort((a, b) => a.y - b.y);
    const rows = spaced(
      named.map((each) => [each]),
      named.map(({ y }) => y / 16),
    );
    const names = named.map(({ person }, index) => [
      shape("solid", circlePath({ x: axis.right + 10, y: 16 * rows[index] }, 4), person.colour),
      caption(axis.right + 19, 16 * rows[index] + 4.5, fitted(person.name, room - 20), "label"),
    ]);
    const title = caption(0, 16, "Cosine distance: higher on the chart is more alike", "quiet");
    return { height: 34 + height + AXIS_HEIGHT, nodes: [title, nodes, names, axis.nodes(34, 34 + height)], marks };
  });
}

function pathChart(people, projection) {
  return chart("Paths through the book", (width) => {
    const [height, slices] = [Math.min(540, width), readSlices()];
    const stepsOf = (person) =>
      slices
        .map((slice, at) => ({ slice, point: story.paths[person.rank][projection][at] }))
        .filter(({ point }) => point);
    const all = people.flatMap(stepsOf);
    const [xs, ys] = [0, 1]
      .map((side) => all.map(({ point }) => point[side]))
      .map((own) => [Math.min(...own), Math.max(...own)]);
    const scale = Math.min((width - 60) / (xs[1] - xs[0] || 1), (height - 60) / (ys[1] - ys[0] || 1));
    const [nodes, marks, ends] = [[], [], []];
    for (const person of people) {
      const own = stepsOf(person).map(({ slice, point: [x, y] }) => ({
        x: width / 2 + scale * (x - mean(xs)),
        y: height / 2 - scale * (y - mean(ys)),
        tip: () => `${person.name}\n${placeOf(slice)}`,
        open: () => openMentions([person], slice),
      }));
      if (!own.length) continue;
      nodes.push(
        shape("curve trail", linePath(own), person.colour),
        shape("solid points", own.map((mark) => circlePath(mark, 2.8)).join(""), person.colour),
        shape("ring", circlePath(own[0], 7), person.colour),
        shape("solid disc", diamondPath(own.at(-1), 9), person.colour),
      );
      marks.push(...own);
      ends.push({ ...own.at(-1), r: 9, name: person.name });
    }
    return { height, nodes: [nodes, placeNames(ends, width, height)], marks };
  });
}
