"""Find the people in a novel, how they are related, and how they change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from castlist.errors import CastlistError
from castlist.settings import Settings

if TYPE_CHECKING:
    from castlist.analysis import Analysis as Analysis
    from castlist.figures.cast import network_figure as network_figure
    from castlist.figures.cast import presence_figure as presence_figure
    from castlist.figures.pair import pair_figure as pair_figure
    from castlist.figures.trajectories import distance_figure as distance_figure
    from castlist.figures.trajectories import path_figure as path_figure
    from castlist.output.folder import load as load
    from castlist.output.saving import save as save
    from castlist.pipeline import analyze as analyze
    from castlist.report.page import render_report as render_report
    from castlist.stages import Stages as Stages

# Imported on first use, so that `castlist --help` does not wait for the numerical libraries.
_HOMES = {
    "Analysis": "analysis",
    "Stages": "stages",
    "analyze": "pipeline",
    "load": "output.folder",
    "save": "output.saving",
    "render_report": "report.page",
    "distance_figure": "figures.trajectories",
    "path_figure": "figures.trajectories",
    "network_figure": "figures.cast",
    "presence_figure": "figures.cast",
    "pair_figure": "figures.pair",
}
__all__ = ["CastlistError", "Settings"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'castlist' has no attribute {name!r}")
    return getattr(import_module(f"castlist.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
