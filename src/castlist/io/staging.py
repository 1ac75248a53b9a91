"""Replace a file, or a set of files in a folder: whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

_PREFIX = ".castlist-staging-"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the file's place if all goes well."""
    draft = path.with_name(f".castlist-draft-{os.getpid()}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def replace_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Everything is on the disk before the first old file moves, and a failed swap is undone."""
    for left in folder.glob(f"{_PREFIX}*"):  # by a run that was killed
        _clear(left, contents)
    staging = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=folder))
    try:
        (staging / "new").mkdir()
        for name, data in contents.items():
            with (staging / "new" / name).open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        (staging / "old").mkdir()
        for name in contents:
            if (folder / name).exists():
                (folder / name).replace(staging / "old" / name)
            (staging / "new" / name).replace(folder / name)
    finally:
        _clear(staging, contents)


def is_in_mid_swap(folder: Path) -> bool:
    return any(folder.glob(f"{_PREFIX}*/old"))


def recover(folder: Path, names: Iterable[str]) -> None:
    """Undo a swap that a kill or a power cut stopped half-way."""
    for old in folder.glob(f"{_PREFIX}*/old"):
        _clear(old.parent, names)


def _clear(staging: Path, names: Iterable[str]) -> None:
    new, old, folder = staging / "new", staging / "old", staging.parent
    if old.is_dir() and new.is_dir() and any(new.iterdir()):
        for name in names:
            if not (new / name).exists() and (folder / name).exists():
                (folder / name).replace(new / name)
            if (old / name).exists():
                (old / name).replace(folder / name)
    shutil.rmtree(old, ignore_errors=True)  # first, so that a kill now is not taken for one in mid-swap
    shutil.rmtree(staging, ignore_errors=True)
