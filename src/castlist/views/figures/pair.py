"""One pair's three signals."""

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from castlist.views.analysis import Analysis
from castlist.views.figures.style import TEMPLATE, look

_SIGNALS = {"similarity": "Cosine distance", "interaction": "Speeches", "tone": "Tone"}


def pair_figure(analysis: Analysis, a: str, b: str) -> go.Figure:
    """Distance, interaction and tone by chapter, with a dotted line at each turning point."""
    ids = analysis.character(a).id, analysis.character(b).id
    (first, colour), (second, _) = (look(analysis, who) for who in ids)
    edges = [*(chapter.start for chapter in analysis.chapters), analysis.chapters[-1].end]
    numbers = np.arange(len(edges)) + 0.5
    middles = np.interp([(each.start + each.end) / 2 for each in analysis.trajectories.slices], edges, numbers)
    talk = [each for each in analysis.interactions if {each.a, each.b} == set(ids)]
    tones = [each for each in analysis.tones if {each.a, each.b} == set(ids)]
    figure = make_subplots(rows=len(_SIGNALS), shared_xaxes=True)
    distance = analysis.explore.distance(*(f"@{who}" for who in ids))
    figure.add_scatter(x=middles, y=distance.cosine, error_y={"array": distance.margin, "thickness": 0.5}, row=1, col=1)
    figure.add_bar(x=[each.chapter + 1 for each in talk], y=[each.strength for each in talk], row=2, col=1)
    figure.add_bar(x=[each.chapter + 1 for each in tones], y=[each.tone for each in tones], row=3, col=1)
    for row, (signal, title) in enumerate(_SIGNALS.items(), 1):
        figure.update_yaxes(title=title, row=row)
        for point in analysis.turning_points:
            if point.signal == signal and {point.a, point.b} == set(ids):
                figure.add_vline(np.interp(point.start, edges, numbers), line={"dash": "dot", "width": 1}, row=row)
    figure.update_traces(marker_color=colour).update_xaxes(title="Chapter", row=len(_SIGNALS))
    return figure.update_layout(title=f"{first} and {second}", showlegend=False, template=TEMPLATE)
