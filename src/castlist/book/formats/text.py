"""Plain text."""

import re
from collections.abc import Iterator

import charset_normalizer

from castlist.book.document import Block, Document
from castlist.errors import CastlistError

_WIDEST_WRAP = 135
_LONGEST_WRAPPED_PARAGRAPH = 30
_CLOSED = re.compile(r"""[.!?:"'”’)\]—-]\s*$""")


def decode(data: bytes) -> str:
    best = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "cp1252", "utf_16"]).best()
    if best is None or "\0" in str(best).rstrip("\0"):
        raise CastlistError("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text.")
    return str(best)


def read_text(data: bytes) -> Document:
    return parse_text(decode(data))


def parse_text(text: str) -> Document:
    lines = [line.rstrip() for line in re.sub("\r+\n", "\n", text).splitlines()]
    return Document(tuple(map(Block, _paragraphs(lines))))


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Blank lines part paragraphs. Where a text has few or none, the ends of lines do."""
    groups = [group.split("\n") for group in re.split("\n\n+", "\n".join(lines).strip("\n")) if group]
    widths = sorted(len(line) for line in lines if line)
    if not widths:
        return
    width = widths[len(widths) * 9 // 10]
    is_wrapped = width <= _WIDEST_WRAP and _mostly_open(lines, width)
    if is_wrapped and len(groups) > len(widths) * 0.9:  # double-spaced
        groups = [[line for line in lines if line]]
    is_spaced = len(widths) < _LONGEST_WRAPPED_PARAGRAPH * len(groups)
    for group in groups:
        if not is_wrapped:
            yield from group
        elif is_spaced:
            yield "\n".join(group)
        else:
            yield from join_wrapped(group, width)


def _mostly_open(lines: list[str], width: int) -> bool:
    """Whether most full lines stop in mid-sentence, as wrapped lines do."""
    full = [line for line in lines if len(line) > 0.8 * width]
    return sum(not _CLOSED.search(line[-3:]) for line in full) >= len(full) / 2


def join_wrapped(lines: list[str], width: int) -> Iterator[str]:
    """Paragraphs of wrapped lines: one ends before an indent, or where the next word would have fitted."""
    paragraph: list[str] = []
    for line in lines:
        if paragraph:
            last = paragraph[-1]
            is_indented = len(line) - len(line.lstrip()) > len(last) - len(last.lstrip())
            room = width - len(last) - len(line.split()[0])
            is_short = room > (0.1 if _CLOSED.search(last[-3:]) else 0.3) * width
            if is_indented or (is_short and not line.lstrip()[0].islower()):
                yield "\n".join(paragraph)
                paragraph = []
        paragraph.append(line)
    if paragraph:
        yield "\n".join(paragraph)
