"""The paper's two figures."""

from collections.abc import Sequence
from html import escape
from typing import Literal

import plotly.graph_objects as go

from castlist.doc.trajectories import Distance
from castlist.errors import CastlistError
from castlist.views.analysis import Analysis
from castlist.views.figures.style import TEMPLATE, leads, look

_SHOWN = 4


def distance_figure(analysis: Analysis, subject: str | None = None, others: Sequence[str] = ()) -> go.Figure:
    """Cosine distance from one subject to others, slice by slice. By default, among the leading characters."""
    subject = subject or leads(analysis, 1)[0]
    curves = [analysis.explore.distance(subject, other) for other in others or _companions(analysis, subject)]
    slices, figure = analysis.trajectories.slices, go.Figure()
    for index, curve in enumerate(curves):
        name, colour = look(analysis, curve.b, index)
        figure.add_scatter(**_band(curve), fill="toself", fillcolor=colour, opacity=0.15, legendgroup=name)
        labels = [escape(each.label, quote=False) for each in slices]
        figure.add_scatter(
            x=list(range(1, len(slices) + 1)),
            y=curve.cosine,
            text=labels,
            name=name,
            legendgroup=name,
            mode="lines+markers",
            line={"color": colour},
            marker={"size": 5},
        )
    for book in analysis.books[1:]:
        first = next(index for index, each in enumerate(slices) if each.start >= book.start)
        figure.add_vline(first + 0.5, line={"dash": "dot", "width": 1}, annotation_text=escape(book.title, quote=False))
    is_by_chapter = [each.start for each in slices] == [each.start for each in analysis.chapters]
    return figure.update_layout(
        title=f"Distance from {look(analysis, curves[0].a, 0)[0]}" if curves else None,
        xaxis_title="Chapter" if is_by_chapter else "Slice",
        yaxis_title="Cosine distance",
        template=TEMPLATE,
    )


def path_figure(
    analysis: Analysis, characters: Sequence[str] = (), projection: Literal["tsne", "scaling"] = "tsne"
) -> go.Figure:
    """Tracked characters' paths on a plane, each from a ring to a diamond."""
    if projection not in ("tsne", "scaling"):
        raise CastlistError(f"No projection is called '{projection}'. Choose tsne or scaling.")
    paths, figure = {path.character: path for path in analysis.trajectories.paths}, go.Figure()
    for index, who in enumerate(
        map(analysis.lookup.id_of, characters or leads(analysis, min(_SHOWN, analysis.settings.tracked)))
    ):
        if who not in paths:
            raise CastlistError(f"'{who}' is not tracked. Analyse the book with a larger --tracked.")
        points = paths[who].points if projection == "tsne" else paths[who].positions
        steps = [
            (*point, escape(each.label, quote=False))
            for point, each in zip(points, analysis.trajectories.slices, strict=True)
            if point
        ]
        (x, y, labels), (name, colour) = zip(*steps, strict=True), look(analysis, who, index)
        symbols = ["circle-open", *["circle"] * (len(steps) - 2), "diamond"]
        marker = {
            "symbol": symbols,
            "opacity": 1,
            "line": {"width": [3, *[0] * len(steps)]},
            "size": [6 if each == "circle" else 14 for each in symbols],
        }
        figure.add_scatter(
            x=x, y=y, text=labels, name=name, mode="lines+markers", line={"color": colour, "width": 1}, marker=marker
        )
    figure.update_xaxes(visible=False).update_yaxes(visible=False, scaleanchor="x")
    return figure.update_layout(template=TEMPLATE)


def _companions(analysis: Analysis, subject: str) -> list[str]:
    own = analysis.explore.subject(subject)
    return [lead for lead in leads(analysis, _SHOWN + 1) if lead != own][:_SHOWN]


def _band(curve: Distance) -> dict[str, object]:
    """One outline for each stretch without a gap."""
    x: list[int | None] = []
    y: list[float | None] = []
    stretch: list[tuple[int, float, float]] = []
    for at, (value, margin) in enumerate([*zip(curve.cosine, curve.margin, strict=True), (None, None)], 1):
        if value is not None and margin is not None:
            stretch.append((at, max(0, value - margin), value + margin))
        elif stretch:
            x += [*(at for at, *_ in stretch + stretch[::-1]), None]
            y += [*(low for _, low, _ in stretch), *(high for *_, high in stretch[::-1]), None]
            stretch = []
    return {"x": x, "y": y, "mode": "none", "hoverinfo": "skip", "showlegend": False}
