// The temporal embeddings: distance from a chosen character, and the paths on a plane.

function trajectoriesPage() {
  const tracked = trackedCast();
  if (!tracked.length || !readSlices().length)
    return [heading("Trajectories"), note("Too little has been read to draw any.")];
  const subject = tracked.find((person) => person === known.byId(route.who)) ?? tracked[0];
  const others = tracked.filter((person) => person !== subject);
  const chosen =
    route.with === undefined ? others.slice(0, 3) : others.filter(({ id }) => route.with.split(" ").includes(id));
  function toggle(person) {
    const isOn = chosen.includes(person);
    const changed = isOn ? chosen.filter((other) => other !== person) : [...chosen, person];
    const onclick = () => choose({ with: changed.map(({ id }) => id).join(" ") });
    return button(nameTag(person), onclick, { class: "pill", "aria-pressed": String(isOn), "aria-label": person.name });
  }
  const projection = route.projection === "scaling" ? "scaling" : "tsne";
  const projections = [
    ["tsne", "by t-SNE"],
    ["scaling", "to scale"],
  ];
  const caveat = {
    tsne: "With t-SNE, only short distances mean anything.",
    scaling: `All distances count, but a plane holds only ${Math.round(100 * story.spreadShown)}% of the spread.`,
  };
  const hasBands = story.distances.some((each) => each.margin.some((margin) => margin !== null));
  const from = picker("Character to measure from", castOptions(tracked), subject.id, (who) => choose({ who }));
  return [
    html(
      "div",
      { class: "title" },
      heading("Who is written about like ", html("span", { class: "person", style: tint(subject) }, from)),
    ),
    html("p", { class: "chips" }, others.map(toggle)),
    panel(
      "Distance, chapter by chapter",
      note(
        "This is likeness of description, not friendship or time spent together. A line breaks where either is absent. ",
        hasBands
          ? "Rises and falls within the shaded band may be chance."
          : "With the paper's method lines tend to drift as the book goes on, so compare them with each other.",
      ),
      distanceChart(subject, chosen),
    ),
    panel(
      ["Paths, ", picker("Projection", projections, projection, (value) => choose({ projection: value }))],
      note(
        `Each runs from the ring to the diamond. Points that lie together are written about alike. ${caveat[projection]}`,
      ),
      pathChart([subject, ...chosen], projection),
    ),
  ];
}
