"""Which folder each task's model comes from."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TypeVar, cast

from castlist.errors import CastlistError
from castlist.models.tasks import Task

Model = TypeVar("Model")
_SHIPPED = Path(__file__).parent
_loaded: dict[Task, object] = {}  # the shipped models never change


class Models:
    """The models in a folder that `castlist train` wrote, and the shipped ones for the tasks that it lacks."""

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        self._own = {task: Path(folder, task) for task in Task if folder is not None and Path(folder, task).is_dir()}
        if folder is not None and not self._own:
            wanted = " or ".join(f"{task}/" for task in Task)
            raise CastlistError(f"{folder} holds no {wanted} folder. Give the folder that `castlist train` wrote.")

    def __contains__(self, task: Task) -> bool:
        return self.folder(task).is_dir()

    def folder(self, task: Task) -> Path:
        return self._own.get(task, _SHIPPED / task)

    def load(self, task: Task, kind: Callable[..., Model], *arguments: object) -> Model:
        if task in self._own:
            return kind(self._own[task], *arguments)
        if task not in _loaded:
            _loaded[task] = kind(self.folder(task), *arguments)
        return cast(Model, _loaded[task])
