"""Every word that may point at a character.

The speech stage resolves only the pronouns that it is sure of. Relations add up evidence from the whole book, so
they gain from a best guess at the rest, and at "I" and "you" in speech. Guesses never leave this stage.
"""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from math import exp
from typing import NamedTuple

from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.people import Cast, Gender
from castlist.doc.quotes import Quote
from castlist.doc.spans import Span, Spans
from castlist.english.grammar import is_object, is_subject
from castlist.people.speech.referents import FIRST_PERSON, PRONOUN_GENDERS

_OF_SPEAKER, _OF_HEARER = (*FIRST_PERSON, "our"), ("you", "your", "yours", "yourself", "thou", "thee", "thy")
_WORDS = {*PRONOUN_GENDERS, *_OF_SPEAKER, *_OF_HEARER}
_FADING = 150  # characters over which a mention loses most of its pull
_FARTHEST = 2500


class Reference(NamedTuple):
    start: int
    end: int
    character: str
    kind: str  # a mention's, or "guess"


class References:
    """In the order of the text."""

    def __init__(self, book: Book, cast: Cast, quotes: Sequence[Quote]) -> None:
        self.quotes, self.speech = quotes, Spans.over(quotes)
        self.characters = {character.id: character for character in cast.characters}
        self.genders = {character.id: character.gender for character in cast.characters}
        self.all = list(_resolve(book, cast, quotes, self.genders))
        self.starting = {reference.start: reference for reference in self.all}
        self.ending = {reference.end: reference for reference in self.all}
        self.starts = list(self.starting)
        self.voices: list[int] = self.speech.locate(self.starts).tolist()  # the quote that each is in, or -1

    def within(self, start: int, end: int) -> list[Reference]:
        inside = self.all[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
        return [reference for reference in inside if reference.end <= end]


def _resolve(
    book: Book, cast: Cast, quotes: Sequence[Quote], genders: Mapping[str, Gender | None]
) -> Iterator[Reference]:
    text = book.plain
    found = book.tokens.rows(book.tokens.among(_WORDS) & (cast.spans.locate(book.tokens.starts) < 0))
    pronouns = (Span(start, end) for start, end, word in found if text[start + 1 : end] == word[1:])  # not "ME"
    words = sorted([*cast.mentions, *pronouns], key=lambda word: word.start)
    voices = Spans.over(quotes).locate([word.start for word in words]).tolist()
    # By gender, and by whether in speech: where each recent mention ends, whose it is, and its pull.
    recent: dict[tuple[Gender | None, bool], deque[tuple[int, str, float]]] = defaultdict(lambda: deque(maxlen=6))
    for word, voice in zip(words, voices, strict=True):
        quote, written = quotes[voice] if voice >= 0 else None, text[word.start : word.end].lower()
        who: str | None = None
        if isinstance(word, Mention):
            who = word.character
        elif gender := PRONOUN_GENDERS.get(written):
            earlier = [*recent[gender, False], *(recent[gender, True] if quote else ())]
            who = _likeliest(text, word, earlier, (quote.speaker, quote.addressee) if quote else ())
        elif quote:
            who = quote.speaker if written in _OF_SPEAKER else quote.addressee
        if who:
            pull = 3.0 if written in ("he", "she") or (written not in _WORDS and is_subject(text, word)) else 1.0
            recent[genders[who], quote is not None].append((word.end, who, pull))
            yield Reference(word.start, word.end, who, word.kind if isinstance(word, Mention) else "guess")


def _likeliest(
    text: str, pronoun: Span, earlier: Sequence[tuple[int, str, float]], talking: Sequence[str | None]
) -> str | None:
    pulls: dict[str, float] = defaultdict(float)
    for end, who, pull in earlier:
        if who not in talking and pronoun.start - end < _FARTHEST:
            pulls[who] += pull * exp((end - pronoun.start) / _FADING)
    if earlier and earlier[-1][2] > 1 and pronoun.start - earlier[-1][0] < 40 and is_object(text, pronoun):
        pulls.pop(earlier[-1][1], None)  # "Ruth kissed her" is somebody else
    return max(pulls, key=pulls.__getitem__, default=None)
