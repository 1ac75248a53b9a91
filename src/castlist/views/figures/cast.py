"""Who is in which chapter, and who talks with whom."""

from collections.abc import Sequence

import plotly.graph_objects as go

from castlist.views.analysis import Analysis
from castlist.views.figures.style import TEMPLATE, leads, look

_SHOWN = 12


def presence_figure(analysis: Analysis, characters: Sequence[str] = ()) -> go.Figure:
    """Mentions in each chapter. By default, of the leading characters."""
    shown = list(map(analysis.character, characters or leads(analysis, _SHOWN)))
    heatmap = go.Heatmap(
        z=[each.mentions_by_chapter for each in shown], x0=1, colorscale="Blues", colorbar_title="Mentions", ygap=2
    )
    names = [look(analysis, each.id)[0] for each in shown]
    rows = {"autorange": "reversed", "tickvals": list(range(len(shown))), "ticktext": names}
    return go.Figure(heatmap).update_layout(xaxis_title="Chapter", yaxis=rows, template=TEMPLATE)


def network_figure(
    analysis: Analysis, chapter: int | None = None, *, cumulative: bool = False, count: int = 30
) -> go.Figure:
    """The `count` who talk most in `explore.network(chapter, cumulative=cumulative)`, placed as in the report."""
    graph = analysis.explore.network(chapter, cumulative=cumulative)
    graph = graph.subgraph(sorted(graph, key=lambda who: -graph.nodes[who]["strength"])[:count])
    places, figure = analysis.explore.places, go.Figure()
    most = max((weight for *_, weight in graph.edges(data="weight")), default=1)
    for a, b, weight in graph.edges(data="weight"):
        x, y = zip(places[a], places[b], strict=True)
        line = {"width": 0.3 + 7 * (weight / most) ** 0.6, "color": "#b9b2a6"}
        figure.add_scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip")
    looks = [look(analysis, who) for who in graph]
    figure.add_scatter(
        x=[places[who][0] for who in graph],
        y=[places[who][1] for who in graph],
        text=[name for name, _ in looks],
        marker={"color": [colour for _, colour in looks], "size": 14},
        mode="markers+text",
        textposition="bottom center",
        hoverinfo="text",
    )
    figure.update_xaxes(visible=False, range=[-0.1, 1.1]).update_yaxes(visible=False, range=[1.1, -0.1])
    return figure.update_layout(showlegend=False, template=TEMPLATE)
