"""Several corrections files as one."""

import logging
from collections.abc import Iterable, Sequence

from castlist.corrections.model import Correction, Corrections

logger = logging.getLogger(__name__)

_SETTING = ("rename", "gender", "mention", "speaker")  # actions of which only the last for a subject has an effect


def combine(files: Iterable[Corrections]) -> Corrections:
    """In order, and without what a later file only repeats. The `source` gives the same lines when it is parsed."""
    lines: list[Correction] = []
    source = ""
    for file in files:
        fresh = fresh_lines(file, lines)
        if not fresh and file.source in source:  # a mere copy, comments and all
            continue
        _warn_of_conflicts(lines, fresh)
        repeated = {line.number for line in file.lines} - {line.number for line in fresh}
        written = file.source.splitlines(keepends=True)
        if source and not source.endswith("\n"):
            source += "\n"
        source += "".join(text for number, text in enumerate(written, 1) if number not in repeated)
        lines += fresh
    return Corrections(tuple(lines), source)


def fresh_lines(file: Corrections, applied: Sequence[Correction]) -> list[Correction]:
    """The file's lines, less those in force: applied, and not followed since by another word on their subject."""
    own = {line.order for line in file.lines}
    in_force: dict[str, set[tuple[str, str, str]]] = {}
    for line in applied:
        if line.order in own:
            in_force.setdefault(line.subject, set()).add(line.order)
        elif line.action in ("merge", "split", *(action for action, _, _ in in_force.get(line.subject, ()))):
            in_force.pop(line.subject, None)
    return [line for line in file.lines if line.order not in in_force.get(line.subject, ())]


def _warn_of_conflicts(earlier: Sequence[Correction], later: Sequence[Correction]) -> None:
    held = {(line.action, line.subject): line for line in earlier if line.action in _SETTING}
    for line in later:
        if (rival := held.get((line.action, line.subject))) and rival.value != line.value:
            logger.warning(f"'{line}' ({line.place}) overrules '{rival}' ({rival.place}).")
