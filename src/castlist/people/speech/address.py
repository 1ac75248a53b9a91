"""Whom each turn is said to, and who is meant by "Mother" or "Uncle"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.people import Cast, Character
from castlist.doc.spans import Span
from castlist.english.grammar import is_vocative
from castlist.english.names import parse_name
from castlist.english.words import word_rows
from castlist.people.speech.turns import Turn

_LONGEST_PAUSE = 800  # characters of narration inside one conversation
_KIN = {word: (gender, words[0]) for gender, *words in word_rows("kin_address") for word in words}
_KIN_WORD = re.compile(rf"\b(?:{'|'.join(_KIN)})\b(?!-)", re.I)
_OWNED = re.compile(r"(?:\b(?:your|his|her|their|the|a|an|own|our|my)|'s) (?:\w+ )?$", re.I)


def find_addressees(turns: Sequence[Turn], speakers: Sequence[str | None]) -> list[str | None]:
    """The one who is called by name; or else the one who spoke last, or who answers."""
    addressees: list[str | None] = []
    for index, (turn, speaker) in enumerate(zip(turns, speakers, strict=True)):
        options: list[str | None] = list(turn.called)
        if index and turn.gap < _LONGEST_PAUSE:
            options.append(addressees[-1] if speakers[index - 1] == speaker else speakers[index - 1])
        if index + 1 < len(turns) and turns[index + 1].gap < _LONGEST_PAUSE:
            options.append(speakers[index + 1])
        addressees.append(next((who for who in options if who != speaker), None))
    return addressees


def resolve_kin_address(
    book: Book, cast: Cast, turns: Sequence[Turn], speakers: Sequence[str | None], characters: Mapping[str, Character]
) -> Iterator[Mention]:
    """A speaker's "Mother" is the woman who, over the whole book, mostly answers to it."""
    uses: dict[tuple[str, str], list[Span]] = defaultdict(list)
    answers: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    called_by_name: dict[str | None, set[str]] = defaultdict(set)
    for index, (turn, speaker) in enumerate(zip(turns, speakers, strict=True)):
        called_by_name[speaker].update(turn.called, turn.spoken_of)
        for quote in turn.quotes if speaker else ():
            for match in _KIN_WORD.finditer(book.plain, quote.start, quote.end):
                span, (gender, kin) = Span(*match.span()), _KIN[match[0].lower()]
                is_called = is_vocative(book.plain, span)
                is_name = match[0][0].isupper() and not _OWNED.search(book.plain, max(0, span.start - 20), span.start)
                if speaker and (is_called or is_name) and cast.spans.locate(span.start) < 0:
                    uses[speaker, kin].append(span)
                    around = {*speakers[max(0, index - 1) : index + 2]} - {speaker} if is_called else set()
                    answers[speaker, kin].update(
                        sorted(who for who in around if who and characters[who].gender == gender)
                    )
    for key, spans in uses.items():
        for who, times in answers[key].most_common(1):
            # A friend whom the speaker calls Tom is not the speaker's father, however often he answers.
            is_peer = who in called_by_name[key[0]] and not parse_name(characters[who].name).titles
            if times >= 2 and times >= 0.6 * answers[key].total() and not is_peer:
                yield from (Mention(span.start, span.end, who, "role") for span in spans)
