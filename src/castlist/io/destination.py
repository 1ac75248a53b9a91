"""A folder that is to take new results: what is in it, and what may be replaced."""

import logging
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from castlist.errors import CastlistError
from castlist.io.folder import INDEX, RESULT_FILES, File, earlier_index, file_hash, holds_results
from castlist.io.likeness import is_same_work
from castlist.io.lock import locked, writing_to
from castlist.io.staging import recover, replace_files
from castlist.settings import Settings
from castlist.views.report.page import holds_full_text

logger = logging.getLogger(__name__)

DAMAGED = "damaged-results"  # the subfolder for what a rerun finds in damaged results
_NEEDED = {INDEX, File.TEXT, File.VECTORS}  # by `load`


@dataclass(frozen=True)
class Condition:
    """Names of result files."""

    lost: list[str]  # missing, or without content
    changed: list[str]  # not as castlist wrote them
    protected: list[str]  # open in another program, or not to be written
    is_damaged: bool  # in a way that an edit of the tables does not explain


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """The folder for this run alone, with the swap of any killed run undone. All else here needs this."""
    with locked(folder):
        with writing_to(folder):
            recover(folder, RESULT_FILES)
        yield


def condition_of(folder: Path) -> Condition:
    written = earlier_index(folder).get("files", {})
    lost, changed, protected = [], [], []
    is_cut_short = False
    for name in RESULT_FILES:
        try:
            with (folder / name).open("r+b") as file:
                data = file.read()
        except FileNotFoundError:
            data = b""
        except OSError:
            protected.append(name)
            continue
        is_as_written = bool(written) if name == INDEX else written.get(name) == file_hash(data)
        if not data.strip(b"\0"):  # A power cut can leave a file of zeros.
            lost.append(name)
        elif not is_as_written:
            changed.append(name)
            is_cut_short |= name == File.REPORT and b"</html>" not in data
    is_damaged = is_cut_short or not _NEEDED.isdisjoint(lost + changed)
    return Condition(lost, changed, protected, is_damaged and holds_results(folder))


def check_files(folder: Path) -> Condition:
    """Refuse a folder where a result would replace a file that the user made, edited or has open."""
    condition = condition_of(folder)
    faults = []
    if condition.changed and not condition.is_damaged:
        faults.append(
            f"These are not as castlist wrote them, and would be overwritten: {', '.join(condition.changed)}."
        )
    if condition.protected:
        faults.append(f"These are open in another program, or write-protected: {', '.join(condition.protected)}.")
    if faults:
        remedy = "Close, unlock, rename or delete them" if condition.protected else "Rename or delete them"
        raise CastlistError(f"Cannot write to {folder}. {' '.join(faults)} {remedy}, or choose another output folder.")
    return condition


def check_book(folder: Path, text: str) -> None:
    """Refuse a folder that holds the results of another book."""
    if holds_another_book(folder, text):
        raise CastlistError(
            f"{folder} holds the results of another book, {earlier_index(folder).get('title')}. "
            "Choose another output folder with --out, or first move or delete that one."
        )


def holds_another_book(folder: Path, text: str) -> bool:
    earlier = earlier_text(folder)
    return earlier is not None and not is_same_work(earlier, text)


def earlier_text(folder: Path) -> str | None:
    """Of the results in the folder, if it is still as castlist wrote it."""
    with suppress(OSError):
        data = (folder / File.TEXT).read_bytes()
        if file_hash(data) == earlier_index(folder).get("text_sha256"):
            return data.decode()
    return None


def lacks_full_text(folder: Path) -> bool:
    """Whether the folder's report was made without the book. If the report no longer tells, the index does."""
    with suppress(OSError):
        if (is_full := holds_full_text((folder / File.REPORT).read_bytes())) is not None:
            return not is_full
    return earlier_index(folder).get("settings", {}).get("full_text") is False


def settings_for(folder: Path | None, settings: Settings, full_text: bool | None) -> Settings:
    """A report that was made to be shared gets the whole book only if `full_text` asks for it."""
    if full_text is None and settings.full_text and folder is not None and lacks_full_text(folder):
        logger.warning("The report stays without the full text, as it was made. To put it in, give --full-text.")
        full_text = False
    return settings if full_text is None else replace(settings, full_text=full_text)


def write_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """In damaged results nobody can tell an edit from damage, so a copy is kept of whatever is in doubt."""
    with writing_to(folder):
        if doubtful := check_files(folder).changed:
            aside = free_name(folder / DAMAGED)
            aside.mkdir()
            for name in doubtful:
                shutil.copy(folder / name, aside)
            which = "Their files" if INDEX in doubtful else ", ".join(doubtful)
            logger.warning(f"The earlier results were damaged. Kept in {aside}: {which}.")
        replace_files(folder, contents)


def free_name(path: Path) -> Path:
    numbered = (path.with_name(f"{path.name}-{number}") for number in count(1))
    return next(each for each in numbered if not each.exists())
