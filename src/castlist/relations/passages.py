"""Sentences that name two characters, with every name masked."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from castlist.book.model import Book
from castlist.cast.model import Cast, Mention
from castlist.spans import Span
from castlist.words import any_of

LABELS = ("unrelated", "family")
Pair = tuple[str, str]

_FIRST, _SECOND, _OTHER = "« a »", "« b »", "someone"
_MARGIN = 110  # characters kept on each side of the two names
_FARTHEST = 200
_MOST_NAMES_BETWEEN = 3
_KIN_WORD = re.compile(rf"\b{any_of('kin_words')}\b", re.I)


@dataclass(frozen=True)
class Passage:
    span: Span  # the sentence, or in a long one the stretch around the names
    masked: str

    @property
    def has_kin_word(self) -> bool:
        return _KIN_WORD.search(self.masked) is not None


def find_passages(book: Book, cast: Cast) -> Mapping[Pair, Sequence[Passage]]:
    """Each pair's passages in the order of the text. A pair's ids are in alphabetical order."""
    passages: dict[Pair, list[Passage]] = defaultdict(list)
    located = zip(book.sentences.locate(cast.spans.starts).tolist(), cast.mentions, strict=True)
    for sentence, rows in groupby(located, key=lambda row: row[0]):
        mentions = [mention for _, mention in rows]
        for pair, (first, second) in _closest_mentions(mentions).items():
            span = _around(book.plain, book.sentences[sentence], first, second)
            passages[pair].append(Passage(span, _mask(book.plain, span, mentions, first, second)))
    return passages


def _closest_mentions(mentions: Sequence[Mention]) -> dict[Pair, tuple[Mention, Mention]]:
    near = {
        (first, second)
        for index, first in enumerate(mentions)
        for second in mentions[index + 1 : index + _MOST_NAMES_BETWEEN + 2]
        if first.character != second.character and second.start - first.end <= _FARTHEST
    }
    farthest_first = sorted(near, key=lambda pair: (pair[0].end - pair[1].start, pair[0].start))
    return {(min(a.character, b.character), max(a.character, b.character)): (a, b) for a, b in farthest_first}


def _around(text: str, sentence: Span, first: Mention, second: Mention) -> Span:
    start, end = sentence.start, sentence.end
    if first.start - start > _MARGIN:
        start = text.find(" ", first.start - _MARGIN, first.start) + 1 or first.start
    if end - second.end > _MARGIN:
        end = max(second.end, text.rfind(" ", second.end, second.end + _MARGIN))
    return Span(start, end)


def _mask(text: str, span: Span, mentions: Sequence[Mention], first: Mention, second: Mention) -> str:
    pieces, at = [], span.start
    inside = slice(
        bisect_right(mentions, span.start, key=attrgetter("end")),
        bisect_left(mentions, span.end, key=attrgetter("start")),
    )
    for mention in mentions[inside]:
        mask = {first.character: _FIRST, second.character: _SECOND}.get(mention.character, _OTHER)
        pieces += [text[at : mention.start], mask]
        at = mention.end
    return "".join([*pieces, text[at : span.end]])
