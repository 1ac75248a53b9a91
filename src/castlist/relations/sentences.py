"""Sentences that name two characters, with every name masked."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.people import Cast
from castlist.doc.spans import Span
from castlist.english.grammar import is_object
from castlist.relations.roles import Pair, pair_of

LABELS = ("unrelated", "family")

FIRST, SECOND, _OTHER = "« a »", "« b »", "someone"
_POSSESSIVES = ("my", "his", "her")
_MARGIN = 80  # characters kept on each side of the two names
_FARTHEST = 200
_MOST_MENTIONS_BETWEEN = 4


@dataclass(frozen=True)
class Passage:
    span: Span  # the sentence, or in a long one the stretch around the names
    masked: str
    mentions: tuple[Mention, ...]  # of the pair


def find_passages(book: Book, cast: Cast) -> Mapping[Pair, Sequence[Passage]]:
    """Each pair's passages in the order of the text. A pair's ids are in alphabetical order."""
    passages: dict[Pair, list[Passage]] = defaultdict(list)
    located = zip(book.sentences.locate(cast.spans.starts).tolist(), cast.mentions, strict=True)
    for sentence, rows in groupby(located, key=lambda row: row[0]):
        mentions = [mention for _, mention in rows]
        for pair, (first, second) in _closest_mentions(mentions).items():
            span = clip(book.plain, book.sentences[sentence], Span(first.start, second.end), _MARGIN)
            inside = _inside(mentions, span)
            own = tuple(mention for mention in inside if mention.character in pair)
            passages[pair].append(Passage(span, _mask(book.plain, span, inside, first, second), own))
    return passages


def _closest_mentions(mentions: Sequence[Mention]) -> dict[Pair, tuple[Mention, Mention]]:
    near = {
        (first, second)
        for index, first in enumerate(mentions)
        for second in mentions[index + 1 : index + _MOST_MENTIONS_BETWEEN + 2]
        if first.character != second.character and second.start - first.end <= _FARTHEST
    }
    farthest_first = sorted(near, key=lambda pair: (pair[0].end - pair[1].start, pair[0].start))
    return {pair_of(a.character, b.character): (a, b) for a, b in farthest_first}


def clip(text: str, sentence: Span, core: Span, margin: int) -> Span:
    """The sentence, cut between words where it runs more than the margin past the core."""
    start, end = sentence.start, sentence.end
    if core.start - start > margin:
        start = text.find(" ", core.start - margin, core.start) + 1 or core.start
    if end - core.end > margin:
        end = max(core.end, text.rfind(" ", core.end, core.end + margin))
    return Span(start, end)


def _inside(mentions: Sequence[Mention], span: Span) -> Sequence[Mention]:
    first = bisect_right(mentions, span.start, key=attrgetter("end"))
    return mentions[first : bisect_left(mentions, span.end, key=attrgetter("start"))]


def _mask(text: str, span: Span, mentions: Sequence[Mention], first: Mention, second: Mention) -> str:
    pieces, at = [], span.start
    for mention in mentions:
        pieces += [
            text[at : mention.start],
            _masked(text, mention, {first.character: FIRST, second.character: SECOND}),
        ]
        at = mention.end
    return "".join([*pieces, text[at : span.end]])


def _masked(text: str, mention: Mention, masks: Mapping[str, str]) -> str:
    """What a pronoun or a "Mother" says beyond who is meant stays readable."""
    word = text[mention.start : mention.end]
    if mention.character not in masks:
        return _OTHER if mention.kind == "name" else word
    if mention.kind == "role":
        return f"{word} {masks[mention.character]}"
    is_possessive = mention.kind == "pronoun" and word.lower() in _POSSESSIVES and not is_object(text, mention)
    return masks[mention.character] + ("'s" if is_possessive else "")
