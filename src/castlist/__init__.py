"""Find the people in a novel, how they are related, and how they change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from castlist.errors import CastlistError
from castlist.settings import Settings

if TYPE_CHECKING:
    from castlist.analysis import Analysis
    from castlist.output.folder import load, save
    from castlist.pipeline import analyze
    from castlist.report.figures import distance_figure, path_figure

__all__ = ["Analysis", "CastlistError", "Settings", "analyze", "distance_figure", "load", "path_figure", "save"]

# Imported on first use, so that `castlist --help` does not wait for the numerical libraries.
_HOMES = {
    "Analysis": "analysis",
    "analyze": "pipeline",
    "load": "output.folder",
    "save": "output.folder",
    "distance_figure": "report.figures",
    "path_figure": "report.figures",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'castlist' has no attribute {name!r}")
    return getattr(import_module(f"castlist.{_HOMES[name]}"), name)
