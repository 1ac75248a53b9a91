// The network, with its chapter slider.

function networkPage() {
  const now = () => routeNumber("chapter", 1, known.limit + 1, known.limit + 1) - 1;
  const size = () => routeNumber("size", 1, 60, innerWidth < 640 ? 15 : 30);
  const figure = chart("Who talks with whom", (width) =>
    drawNetwork(width, networkOf(route.span === "one" ? now() : 0, now(), size())),
  );
  const place = html("output");
  function update(fields) {
    remember(fields);
    showPlace();
    figure.draw();
  }
  function showPlace() {
    place.textContent = chapterName(chapters[now()]);
    slider.setAttribute("aria-valuetext", place.textContent);
  }
  const range = { type: "range", min: 1, max: known.limit + 1, value: now() + 1, "aria-label": "Chapter" };
  const slider = html("input", { ...range, oninput: () => update({ chapter: slider.value }) });
  const spans = [
    ["all", "From the start to"],
    ["one", "Only in"],
  ];
  const sizes = [15, 30, 60].map((count) => [count, `Up to ${count} people`]);
  showPlace();
  return [
    html(
      "div",
      { class: "title" },
      heading("Who talks with whom"),
      note("Thicker lines, more talk. Point at a person for all their ties; click a line for its passage."),
    ),
    html(
      "section",
      { class: "panel" },
      html(
        "div",
        { class: "controls" },
        picker("Chapters shown", spans, route.span, (span) => update({ span })),
        place,
        slider,
        picker("People shown", sizes, size(), (count) => update({ size: count })),
      ),
      figure,
    ),
  ];
}
