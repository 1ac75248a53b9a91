// Distance curves and paths.
"use strict";

const { slices, paths, distances } = story.trajectories;
const CURVES_AT_FIRST = 3;
const PATHS_AT_FIRST = 8;

// Plotly reads some HTML in its labels.
const asLabel = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function trace(character, isShown, details) {
  return {
    type: "scatter",
    mode: "lines+markers",
    name: asLabel(character.name),
    meta: character.id,
    legendgroup: character.id,
    visible: isShown || "legendonly",
    ...details,
  };
}

function draw(chart, traces, layout) {
  const frame = {
    font: { family: "system-ui, sans-serif", color: "#23201c" },
    margin: { l: 60, r: 20, t: 20, b: 65 },
    legend: { orientation: "h", y: 1.02, yanchor: "bottom" },
    hovermode: "closest",
  };
  // Only these buttons: Plotly's usual bar can upload the chart.
  const modeBarButtons = [["toImage", "zoom2d", "pan2d", "resetScale2d"]];
  Plotly.newPlot(chart, traces, { ...frame, ...layout }, { responsive: true, displaylogo: false, modeBarButtons });
  chart.on("plotly_click", ({ points: [point] }) =>
    openFirstMention(characterById.get(point.data.meta), slices[point.customdata]),
  );
}

function bookBoundary(book) {
  const x = slices.findIndex((slice) => slice.start >= book.start) + 0.5;
  const label = { text: asLabel(book.title), textposition: "end", textangle: 0, xanchor: "left", yanchor: "top" };
  return { type: "line", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line: { width: 1, dash: "dot" }, label };
}

// One outline for each stretch without a gap.
function band(values, margins, colour) {
  const [x, y] = [[], []];
  let stretch = [];
  [...margins, null].forEach((margin, slice) => {
    if (margin !== null) return stretch.push(slice);
    const back = stretch.toReversed();
    x.push(...[...stretch, ...back].map((at) => at + 1), null);
    y.push(...stretch.map((at) => Math.max(0, values[at] - margins[at])), ...back.map((at) => values[at] + margins[at]), null);
    stretch = [];
  });
  return { x, y, mode: "none", fill: "toself", fillcolor: `${colour}1c`, hoverinfo: "skip", showlegend: false };
}

function drawDistances(from) {
  const traces = distances
    .filter(({ a, b }) => a === from || b === from)
    .flatMap(({ a, b, cosine, margin }, index) => {
      const other = characterById.get(a === from ? b : a);
      const curve = trace(other, index < CURVES_AT_FIRST, {
        x: slices.map((_, slice) => slice + 1),
        y: cosine,
        customdata: slices.map((_, slice) => slice),
        text: slices.map((slice) => asLabel(slice.label)),
        hovertemplate: "%{text}<br>distance %{y:.2f}",
        line: { color: other.colour, width: 2 },
        marker: { color: other.colour, size: 6 },
      });
      return [trace(other, index < CURVES_AT_FIRST, band(cosine, margin, other.colour)), curve];
    });
  const byChapter = slices.length === story.chapters.length && slices[0].end === story.chapters[0].end;
  draw(document.querySelector("#distances .chart"), traces, {
    xaxis: {
      title: { text: byChapter ? "Chapter" : `Part of the book, out of ${slices.length}` },
      range: [0.5, slices.length + 0.5],
      dtick: slices.length <= 20 ? 1 : undefined,
      showgrid: false,
    },
    yaxis: { title: { text: "Cosine distance" }, rangemode: "tozero" },
    shapes: story.books.slice(1).map(bookBoundary),
  });
}

function drawPaths(projection) {
  const traces = paths.map(({ character: id, [projection]: points }, index) => {
    const character = characterById.get(id);
    const present = points.flatMap((point, slice) => (point ? [slice] : []));
    const byPlace = (first, middle, last) =>
      present.map((_, step) => (step === 0 ? first : step === present.length - 1 ? last : middle));
    return trace(character, index < PATHS_AT_FIRST, {
      x: present.map((slice) => points[slice][0]),
      y: present.map((slice) => points[slice][1]),
      customdata: present,
      text: present.map((slice) => asLabel(slices[slice].label)),
      hovertemplate: "%{text}",
      line: { color: character.colour, width: 1 },
      marker: {
        color: character.colour,
        opacity: 1,
        size: byPlace(14, 6, 14),
        symbol: byPlace("circle-open", "circle", "diamond"),
        line: { width: byPlace(3, 0, 0) },
      },
    });
  });
  draw(document.querySelector("#paths .chart"), traces, {
    xaxis: { visible: false },
    yaxis: { visible: false, scaleanchor: projection === "positions" && "x" },
    margin: { l: 20, r: 20, t: 20, b: 20 },
  });
}

const chooser = document.querySelector("#distances select");
chooser.append(...paths.map(({ character }) => new Option(characterById.get(character).name, character)));
chooser.onchange = () => drawDistances(chooser.value);
drawDistances(chooser.value);
const projector = document.querySelector("#paths select");
projector.onchange = () => drawPaths(projector.value);
drawPaths(projector.value);
