"""Plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import charset_normalizer

from castlist.errors import CastlistError
from castlist.ingest.document import Block, Document
from castlist.ingest.headings import parse_heading

_NARROWEST_WRAP, _WIDEST_WRAP = 30, 135
_LONGEST_WRAPPED_PARAGRAPH = 30
_CLOSING_MARKS = tuple(".!?:\"'”’»)]")


def decode_file(path: Path) -> str:
    """A file that the user wrote, in whichever encoding."""
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise CastlistError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def decode(data: bytes) -> str:
    best = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "cp1252", "utf_16"]).best()
    if best is None or "\0" in str(best):
        raise CastlistError("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text.")
    return str(best)


def read_text(data: bytes) -> Document:
    return parse_text(decode(data))


def parse_text(text: str) -> Document:
    lines = [line.rstrip() for line in re.sub("\r+\n", "\n", text).splitlines()]
    return Document(tuple(map(Block, _paragraphs(lines))))


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Blank lines part paragraphs. Where a text has few or none, the ends of lines do."""
    written = [line for line in lines if line]
    groups = [list(group) for is_written, group in groupby(lines, key=bool) if is_written]
    if not is_wrapped(written):
        yield from written
    elif len(groups) > 0.9 * len(written):  # double-spaced
        yield from _join_wrapped(written, _width(written))
    elif len(groups) == 1 or len(written) > _LONGEST_WRAPPED_PARAGRAPH * len(groups):
        width = _width(written)
        yield from (paragraph for group in groups for paragraph in _join_wrapped(group, width))
    else:
        yield from map("\n".join, groups)


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether lines stop at a margin, most of them in mid-sentence, and not at the ends of paragraphs."""
    width = _width(lines)
    full = [line for line in lines if len(line) > 0.8 * width]
    return _NARROWEST_WRAP <= width <= _WIDEST_WRAP and sum(map(ends_sentence, full)) <= len(full) / 2


def ends_sentence(line: str) -> bool:
    return line.endswith(_CLOSING_MARKS)


def _width(lines: Sequence[str]) -> int:
    widths = sorted(len(line) for line in lines if line)
    return widths[len(widths) * 9 // 10] if widths else 0


def _join_wrapped(lines: list[str], width: int) -> Iterator[str]:
    """Paragraphs of wrapped lines: one ends before an indent, or where the next word would have fitted."""
    paragraph: list[str] = []
    for line in lines:
        if paragraph:
            last = paragraph[-1]
            is_indented = len(line) - len(line.lstrip()) > len(last) - len(last.lstrip())
            room = width - len(last) - len(line.split()[0])
            is_short = room > (0.1 if ends_sentence(last) else 0.3) * width
            is_heading = ends_sentence(last) and len(line) < 0.7 * width and parse_heading(0, Block(line))
            if is_indented or is_heading or (is_short and not line.lstrip()[0].islower()):
                yield "\n".join(paragraph)
                paragraph = []
        paragraph.append(line)
    if paragraph:
        yield "\n".join(paragraph)
