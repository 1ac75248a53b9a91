"""The corrections in a results folder: corrections.txt, and the dated files that were added beside it.

A dated file is one that the report saved, or a copy of one that was given from elsewhere.
"""

import hashlib
import logging
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from castlist.corrections.combination import combine, fresh_lines
from castlist.corrections.model import Corrections
from castlist.corrections.parsing import parse_corrections, read_corrections
from castlist.errors import CastlistError
from castlist.io.folder import CORRECTIONS, earlier_index
from castlist.io.staging import replacing

logger = logging.getLogger(__name__)

_DATED = re.compile(r"corrections-\d{8}-\d{6}-\d{3}.*\.txt")  # as the report's edits.js names them too
_FOOTER = "\n# This is a copy. Unless you edit it, giving the original again renews it. "
_BACKUPS = ("~", ".bak")  # that editors leave


@dataclass(frozen=True)
class Given:
    """A corrections file that the user named, as it was when the run began."""

    path: Path
    corrections: Corrections


def correction_files(folder: Path) -> list[Path]:
    """In the order in which they apply."""
    dated = sorted(path for path in folder.glob("corrections-*") if _DATED.fullmatch(path.name))
    return [path for path in (folder / CORRECTIONS, *dated) if path.is_file()]


def read_given(path: Path) -> Given:
    return Given(path, _read(path))


def gather_corrections(folder: Path, given: Given | None = None) -> Corrections:
    """The folder's corrections and then the given ones, which take the place of their own earlier copy."""
    parsed = {path: _read(path) for path in correction_files(folder)}
    if given and not any(map(given.path.samefile, parsed)):
        parsed[_copy_of(given.path, folder) or given.path] = given.corrections
    corrections = combine(parsed.values())
    for path in _lookalikes(folder, given.path if given else None):
        if not any(map(path.samefile, parsed)) and _has_more(path, corrections):
            logger.warning(
                f"{path} is not applied. To apply it, move its lines into {folder / CORRECTIONS}; or else remove it."
            )
    return corrections


def warn_of_dropped(folder: Path, corrections: Corrections) -> None:
    """Name the lines that the folder's results were made with, and that are gone."""
    orders = {line.order for line in corrections.lines}
    with suppress(CastlistError):
        for line in parse_corrections(str(earlier_index(folder).get("corrections", "")), "").lines:
            if line.order not in orders:
                logger.warning(f"No longer applied: {line}")


def keep_copy(folder: Path, given: Given) -> None:
    """So that later runs into the folder apply the given file too."""
    paths, source = correction_files(folder), given.corrections.source
    target = _copy_of(given.path, folder)
    if target is None:
        if given.path.resolve() in map(Path.resolve, paths) or any(
            path.read_bytes() == source.encode() for path in paths
        ):
            return
        moment = datetime.now(UTC)
        dated = f"corrections-{moment:%Y%m%d-%H%M%S}-{moment.microsecond // 1000:03}.txt"
        target = folder / (dated if paths else CORRECTIONS)
    with replacing(target) as draft:
        draft.write_bytes(_as_copy(given.path, source))


def start_corrections(folder: Path, source: str = "") -> None:
    """Make corrections.txt, if there is none: the source, or a commented blank."""
    if not os.path.lexists(folder / CORRECTIONS):
        with replacing(folder / CORRECTIONS) as draft:
            draft.write_bytes(source.encode() if source and not correction_files(folder) else _blank())


def has_corrections(folder: Path) -> bool:
    """Whether the user has written anything there, if only a comment."""
    return any(path.read_bytes().strip() not in (b"", _blank().strip()) for path in correction_files(folder))


def _blank() -> bytes:
    return files("castlist.corrections").joinpath("blank.txt").read_bytes()


def _read(path: Path) -> Corrections:
    corrections = read_corrections(path)
    return Corrections(corrections.lines, re.sub(rf"{re.escape(_FOOTER)}\w+\n\Z", "", corrections.source))


def _as_copy(original: Path, source: str) -> bytes:
    """The seal at its end tells whose copy it is, and whether it has been edited."""
    seal = hashlib.sha256(os.fsencode(original.resolve()) + source.encode()).hexdigest()[:12]
    return f"{source}{_FOOTER}{seal}\n".encode()


def _copy_of(original: Path, folder: Path) -> Path | None:
    for path in correction_files(folder):
        data = path.read_bytes()
        if data == _as_copy(original, data.decode(errors="replace").rpartition(_FOOTER)[0]):
            return path
    return None


def _lookalikes(folder: Path, given: Path | None) -> Iterator[Path]:
    """Such as "corrections (1).txt", which a browser makes of a second download."""
    found = {path for path in folder.glob("*") if path.name.lower().startswith("correction")}
    if given:
        found |= {path for path in given.parent.glob("*(*)*") if re.match(rf"{re.escape(given.stem)} ?\(", path.name)}
    return (path for path in sorted(found) if path.is_file() and not path.name.endswith(_BACKUPS))


def _has_more(path: Path, applied: Corrections) -> bool:
    try:
        return bool(fresh_lines(read_corrections(path), applied.lines))
    except CastlistError:
        return True
