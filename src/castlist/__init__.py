"""Find the people in a novel, how they are related, and how they change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from castlist import telemetry
from castlist.errors import CastlistError
from castlist.settings import Settings

if TYPE_CHECKING:
    from castlist.io.folder import load as load
    from castlist.io.writer import save as save
    from castlist.pipeline import analyze as analyze
    from castlist.stages import Stages as Stages
    from castlist.views.analysis import Analysis as Analysis
    from castlist.views.figures.cast import network_figure as network_figure
    from castlist.views.figures.cast import presence_figure as presence_figure
    from castlist.views.figures.pair import pair_figure as pair_figure
    from castlist.views.figures.trajectories import distance_figure as distance_figure
    from castlist.views.figures.trajectories import path_figure as path_figure
    from castlist.views.report.page import render_report as render_report

telemetry.switch_off()

# Imported on first use, so that `castlist --help` does not wait for the numerical libraries.
_HOMES = {
    "Analysis": "views.analysis",
    "Stages": "stages",
    "analyze": "pipeline",
    "load": "io.folder",
    "save": "io.writer",
    "render_report": "views.report.page",
    "distance_figure": "views.figures.trajectories",
    "path_figure": "views.figures.trajectories",
    "network_figure": "views.figures.cast",
    "presence_figure": "views.figures.cast",
    "pair_figure": "views.figures.pair",
}
__all__ = ["CastlistError", "Settings"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'castlist' has no attribute {name!r}")
    return getattr(import_module(f"castlist.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
