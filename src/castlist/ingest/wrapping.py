"""Find the paragraphs of a text whose lines stop at a margin."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Self

from castlist.english.words import any_of
from castlist.ingest.document import Block
from castlist.ingest.headings import parse_heading

_NARROWEST_WRAP, _WIDEST_WRAP = 30, 135
LONGEST_WRAPPED_PARAGRAPH = 30  # lines, on average
_CLOSING_MARKS = tuple(".!?:\"'”’»)]")
_OPENING_QUOTES, _CLOSING_QUOTES = tuple("\"'“‘«"), tuple("\"'”’»")
_MESSAGE = re.compile(r" *[A-Z][\w'’.-]{0,20}(?: [A-Z][\w'’.-]{0,20}){0,2}: \S")
_TAG = re.compile(rf"(?:[A-Z][\w.]* ){{1,3}}{any_of('speech_verbs')}\b")
_TAGGED = re.compile(rf"[,?!][\"'”’] (?:[\w.]+ ){{0,3}}{any_of('speech_verbs')}\b")
_FEWEST_LINES_TO_MEASURE = 50
_LINES_LOOKED_BACK = 20


@dataclass(frozen=True)
class Margin:
    width: int  # in characters
    slack: float  # the most room that a line leaves, beyond its next word, without ending a paragraph

    @classmethod
    def of(cls, lines: Sequence[str]) -> Self:
        """The lines that stop in mid-sentence show how ragged the margin is."""
        width = _width(lines)
        rooms = sorted(_room(last, line, width) for last, line in pairwise(lines) if line[:1].islower() and last)
        measured = rooms[len(rooms) * 99 // 100] if len(rooms) >= _FEWEST_LINES_TO_MEASURE else width
        return cls(width, min(measured, 0.1 * width))


def paragraphs_of_lines(lines: Sequence[str]) -> Iterator[str]:
    """Blank lines part paragraphs. Where a text has few or none, the ends of lines do."""
    written = [line for line in lines if line]
    groups = [list(group) for is_written, group in groupby(lines, key=bool) if is_written]
    if not is_wrapped(written):
        yield from written
    elif len(groups) > 0.9 * len(written):  # double-spaced
        yield from join_wrapped(written, Margin.of(written))
    elif len(groups) == 1 or len(written) > LONGEST_WRAPPED_PARAGRAPH * len(groups):
        margin = Margin.of(written)
        yield from (paragraph for group in groups for paragraph in join_wrapped(group, margin))
    else:
        yield from map("\n".join, groups)


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether lines stop at a margin, most of them in mid-sentence, and not at the ends of paragraphs."""
    width = _width(lines)
    full = [line for line in lines if len(line) > 0.8 * width]
    return _NARROWEST_WRAP <= width <= _WIDEST_WRAP and sum(map(is_whole, full)) <= len(full) / 2


def ends_sentence(line: str) -> bool:
    return line.endswith(_CLOSING_MARKS)


def is_message(line: str) -> bool:
    """Whether the line starts as "Name: text" does."""
    return _MESSAGE.match(line) is not None


def is_whole(line: str) -> bool:
    """Whether the line could be a paragraph by itself."""
    return ends_sentence(line) or is_message(line)


def join_wrapped(lines: Sequence[str], margin: Margin) -> Iterator[str]:
    """The paragraphs of wrapped lines, none of which is blank."""
    paragraph: list[str] = []
    for line in lines:
        if paragraph and _starts_paragraph(line, paragraph, margin):
            yield "\n".join(paragraph)
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield "\n".join(paragraph)


def _starts_paragraph(line: str, paragraph: Sequence[str], margin: Margin) -> bool:
    """After an indent, where the line's first word would have fitted on the last, or at a new voice."""
    last, opening = paragraph[-1], line.lstrip()
    if len(line) - len(opening) > len(last) - len(last.lstrip()):
        return True
    if is_message(line) and (ends_sentence(last) or is_message(paragraph[0])):
        return True
    room = _room(last, line, margin.width)
    if not ends_sentence(last) and not (last.endswith("—") and opening.startswith(_OPENING_QUOTES)):
        return room > 0.3 * margin.width and not opening[0].islower()
    if len(line) < 0.7 * margin.width and parse_heading(0, Block(line)):
        return True
    if opening[0].islower():
        return False
    return room > margin.slack or _is_new_voice(opening, paragraph)


def _is_new_voice(line: str, paragraph: Sequence[str]) -> bool:
    """After a full line only the words can tell: speech ends a paragraph, and another's speech starts one."""
    if paragraph[-1].endswith("—"):
        return True
    if paragraph[-1].endswith(_CLOSING_QUOTES):
        return paragraph[-1][-2:-1] in ".!?—" and not _TAG.match(line)
    if not line.startswith(_OPENING_QUOTES):
        return False
    so_far = " ".join(paragraph[-_LINES_LOOKED_BACK:])
    return line[0] not in so_far or bool(_TAGGED.search(so_far) and _TAGGED.search(line))


def _room(last: str, line: str, width: int) -> int:
    return width - len(last) - len(line.split(maxsplit=1)[0])


def _width(lines: Sequence[str]) -> int:
    widths = sorted(len(line) for line in lines if line)
    return widths[len(widths) * 9 // 10] if widths else 0
