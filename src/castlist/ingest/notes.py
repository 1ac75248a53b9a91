"""Numbered notes and their marks in running text. A number in brackets that is neither stays in the story."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from castlist.ingest.document import Block, word_count

_DIGITS, _RAISED = "0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NUMBER = re.compile(rf"\[\d{{1,4}}\]|\{{\d{{1,4}}\}}|[{_RAISED}]{{1,4}}")
_NOTE_OPENING = re.compile(rf"\s*({_NUMBER.pattern})\.?\s*(\S)")
_PAGE = r"(?:Pg |Page |p\. ?)"
_SURE_MARK = re.compile(
    rf"[\[{{](?:\^[\w-]{{1,40}}|\*|{_PAGE}\d{{1,4}}|Pg [ivxlc]+)[\]}}]|\{{\d{{1,4}}\}}|[{_RAISED}†‡]+"
)
_ANY_MARK = re.compile(rf"[\[{{{_RAISED}†‡]")  # much quicker to look for than the marks themselves
_BRACKETED = re.compile(r"\[(\d{1,4})\]")
MARKDOWN_NOTE = re.compile(r"\s*\[\^[\w-]+\]:")
_FEWEST_PAGE_NUMBERS = 10
_LONGEST_PAGE = 450  # words


def raised(mark: str) -> str:
    """A mark's digits as superscripts, the form in which formats hand their marks on."""
    return "".join(filter(_DIGITS.__contains__, mark)).translate(str.maketrans(_DIGITS, _RAISED))


def _value(mark: str) -> int:
    return int(mark.strip("[]{}").translate(str.maketrans(_RAISED, _DIGITS)))


@dataclass(frozen=True)
class Notes:
    blocks: frozenset[Block]
    _numbers: frozenset[int]  # which in brackets are marks, even after a space

    @classmethod
    def find(cls, blocks: Sequence[Block]) -> Self:
        """A paragraph that starts with a number is a note if a mark before it has that number."""
        notes, numbers = set(), set()
        sure: set[int] = set()  # the marks that are set close against a word, or raised
        loose: list[int] = []
        last_note = 0
        for block in blocks:
            if not _ANY_MARK.search(block.text):
                continue
            if opening := _NOTE_OPENING.match(block.text):
                number = _value(opening[1])
                is_next = number in (1, last_note + 1) and not opening[2].islower()
                if number in sure or (is_next and number in loose[-1000:]):
                    notes.add(block)
                    numbers.add(last_note := number)
            for mark in _NUMBER.finditer(block.text, opening.end(1) if opening else 0):
                if mark[0][0] != "[" or _is_attached(mark):
                    sure.add(_value(mark[0]))
                else:
                    loose.append(_value(mark[0]))
        steps = sum(b == a + 1 for a, b in pairwise(loose))
        count_pages = steps >= max(_FEWEST_PAGE_NUMBERS, 0.8 * len(loose)) and not _count_chapters(blocks, loose)
        return cls(frozenset(notes), frozenset(numbers | set(loose) if count_pages else numbers))

    def is_note(self, block: Block) -> bool:
        return block in self.blocks or MARKDOWN_NOTE.match(block.text) is not None

    def without_marks(self, text: str) -> str:
        """The text without the marks of notes, and without page numbers."""
        if not _ANY_MARK.search(text):
            return text
        text = _BRACKETED.sub(lambda mark: "" if _is_attached(mark) or int(mark[1]) in self._numbers else mark[0], text)
        return _SURE_MARK.sub("", text)


def _count_chapters(blocks: Sequence[Block], numbers: Sequence[int]) -> bool:
    """Whether the numbers stand alone between sentences, and are marked as headings or too far apart for pages."""
    lone = [a for a, b in pairwise(blocks) if _BRACKETED.fullmatch(a.text.strip()) and not b.text.strip()[:1].islower()]
    are_far_apart = word_count(blocks) > _LONGEST_PAGE * len(lone)
    return numbers[0] == 1 and len(lone) >= 0.9 * len(numbers) and (are_far_apart or all(each.level for each in lone))


def _is_attached(mark: re.Match[str]) -> bool:
    """Whether the mark follows a word or its punctuation with no space, and does not open a speech."""
    before = mark.string[max(0, mark.start() - 2) : mark.start()]
    opens_speech = before[-1:] in "“‘(" or (before[-1:] in "\"'" and not before[:-1].strip())
    return not opens_speech and not before[-1].isspace()
