"""Put a note's raised number back in its line, where PDFium has made it a line by itself."""

from collections.abc import Sequence
from dataclasses import replace

from castlist.ingest.formats.printed_lines import Line
from castlist.ingest.notes import raised

_LONGEST_MARK = 3  # digits


def join_raised_marks(page: Sequence[Line]) -> list[Line]:
    lines: list[Line] = []
    follows_mark = False
    for line in page:
        is_mark = bool(lines) and _is_mark(line, lines[-1])
        if is_mark:
            lines[-1] = replace(lines[-1], text=lines[-1].text + raised(line.text), right=line.right)
        elif follows_mark and _goes_on(line, lines[-1]):
            joint = "" if line.text[0] in ".,;:!?)”’—" else " "
            lines[-1] = replace(
                lines[-1], text=lines[-1].text + joint + line.text, right=line.right, bottom=line.bottom
            )
        else:
            lines.append(line)
        follows_mark = is_mark
    return lines


def _is_mark(line: Line, last: Line) -> bool:
    is_number = line.text.isdecimal() and len(line.text) <= _LONGEST_MARK
    return is_number and line.size < last.size and line.top > last.bottom and _goes_on(line, last)


def _goes_on(line: Line, last: Line) -> bool:
    """Whether the line starts where the last one stops."""
    return abs(line.top - last.bottom) < 0.7 * last.size and abs(line.left - last.right) < 0.7 * last.size
