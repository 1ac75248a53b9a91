"""A conversation's turns, each with the clues to its speaker that lie around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from castlist.doc.book import Book
from castlist.doc.spans import Span, Spans
from castlist.english.grammar import is_speech_heading, is_vocative
from castlist.english.words import any_of
from castlist.people.speech.referents import Referent

_SPEECH_ENDS = ",.!?;:—'\")"
_VERB = any_of("speech_verbs")
_INVERTED = re.compile(rf'"?[,;—]? ?\(?(?:\w+ly )?(?:{_VERB}|[a-z]+ed) (?:\w+ly )?(?:the )?(?:[a-z]+ ){{0,2}}')
_TOUCHING = re.compile(r'"?[,;—]? ?\(?(?:[Tt]he )?(?:(?:poor|old|young|little) )*')
_SAYS = re.compile(rf"(?:'d| had| would| was| \w+ly| at last| then| only| now)*+ {_VERB}\b")
_VERB_BEFORE = re.compile(rf"\b{_VERB}\s+(?:the )?\Z")
_NOT_A_VERB = re.compile(r"\b(?:to|at|with|of|in|on|for|by|as)\b")


@dataclass(eq=False)
class Turn:
    """What one speaker says in one paragraph."""

    quotes: list[Span]
    tag: Referent | None  # the subject of "said"
    actors: Sequence[Referent]  # the subjects of the paragraph's narration
    called: list[str] = field(default_factory=list)  # by name, in the speech
    spoken_of: set[str] = field(default_factory=set)
    runs_on: bool = False  # into the next paragraph, with no closing mark
    gap: int = 0  # characters of narration since the turn before

    @property
    def start(self) -> int:
        return self.quotes[0].start

    @property
    def end(self) -> int:
        return self.quotes[-1].end


def find_turns(book: Book, referents: Sequence[Referent]) -> list[Turn]:
    text = book.plain
    homes = book.paragraphs.locate([referent.end - 1 for referent in referents]).tolist()
    by_paragraph = {
        home: [r for _, r in rows] for home, rows in groupby(zip(homes, referents, strict=True), lambda row: row[0])
    }
    quotes = [Span(*pair) for pair in book.quotations if _is_speech(text, *pair)]
    located = zip(book.paragraphs.locate([quote.start for quote in quotes]).tolist(), quotes, strict=True)
    turns: list[Turn] = []
    for home, rows in groupby(located, key=lambda row: row[0]):
        own = [quote for _, quote in rows]
        for turn in _turns(
            text, book.paragraphs[home], own, by_paragraph.get(home, []), by_paragraph.get(home - 1, [])
        ):
            turn.gap = turn.start - turns[-1].end if turns else 0
            turns.append(turn)
    return turns


def _is_speech(text: str, start: int, end: int) -> bool:
    """A title or a single word in quotation marks sits inside a sentence, with no punctuation of its own."""
    is_embedded = text[max(0, start - 3) : start - 2].isalpha() and text[start - 1] == '"'
    is_embedded = is_embedded and not _follows_verb(text, start - 1)
    is_closed = text[end - 1] in _SPEECH_ENDS or text[end] != '"' or text[end + 1 : end + 2] in ("—", "\n", ",", ";")
    return is_closed and not (is_embedded and (text[start].islower() or text.count(" ", start, end) < 3))


def _follows_verb(text: str, offset: int) -> bool:
    return _VERB_BEFORE.search(text, max(0, offset - 24), offset) is not None


def _turns(
    text: str, paragraph: Span, quotes: Sequence[Span], referents: Sequence[Referent], earlier: Sequence[Referent]
) -> Iterator[Turn]:
    """A paragraph is one turn, unless its tags point at different speakers."""
    inside = Spans.over(quotes).locate([referent.start for referent in referents]).tolist()
    narrated: dict[int, list[Referent]] = {}  # by the quote that follows
    spoken: dict[int, list[Referent]] = {}
    following = 0
    for referent, quote in zip(referents, inside, strict=True):
        while following < len(quotes) and quotes[following].start <= referent.start:
            following += 1
        if quote >= 0:
            spoken.setdefault(quote, []).append(referent)
        elif referent.quotation < 0:
            narrated.setdefault(following, []).append(referent)
    turn = None
    for index, quote in enumerate(quotes):
        opens = index == 0 and quote.start <= paragraph.start + 1
        before = [r for r in earlier if r.quotation < 0] if opens else narrated.get(index, [])
        after = narrated.get(index + 1, [])
        tag = _tag_after(text, quote, after) or _tag_before(text, quote, before)
        if turn is None or (tag and turn.tag and _differ(tag, turn.tag)):
            yield from [turn] if turn else []
            turn = Turn([], None, [r for r in narrated.get(index, [])[-6:] if r.is_subject and turn is None])
        turn.quotes.append(quote)
        turn.tag = tag if tag and (turn.tag is None or tag.kind == "name") else turn.tag
        turn.actors = [*turn.actors, *[r for r in after if r.is_subject][:2]][:8]
        turn.runs_on = quote.end == paragraph.end and text[quote.start - 1] == '"'
        for name in (r for r in spoken.get(index, []) if r.kind == "name"):
            turn.called.append(name.word) if is_vocative(text, name) else turn.spoken_of.add(name.word)
    yield from [turn] if turn else []


def _differ(a: Referent, b: Referent) -> bool:
    if "first person" in (a.kind, b.kind):
        return a.kind != b.kind
    return {a.gender, b.gender} == {"female", "male"} or (a.kind == b.kind == "name" and a.word != b.word)


def _tag_after(text: str, quote: Span, after: Sequence[Referent]) -> Referent | None:
    """'"…," said Ruth' or '"…," Ruth went on'."""
    # "said her mother" and "said Ruth's mother" tag the noun, not the owner.
    for referent in after[:2]:
        is_owner = text[referent.end] == "'" or referent.word in ("her", "his", "my", "him", "me")
        between = text[quote.end : referent.start] if referent.start - quote.end < 45 else ""
        if is_owner or not between:
            continue
        if _INVERTED.fullmatch(between) and not _NOT_A_VERB.search(between):
            return referent
        is_unfinished = "," in text[quote.end - 1 : quote.end + 2] or text[referent.start].islower()
        if _TOUCHING.fullmatch(between) and (
            is_unfinished or (text[quote.end - 1] != "." and _SAYS.match(text, referent.end))
        ):
            return referent
    return None


def _tag_before(text: str, quote: Span, before: Sequence[Referent]) -> Referent | None:
    """'Ruth turned and said, "…"', also where the speech starts a new paragraph; or a play's heading."""
    if before and is_speech_heading(text, before[0]) and "\n" not in text[before[0].end : quote.start]:
        return before[0]
    lead_in = text[max(0, quote.start - 5) : quote.start - 1].rstrip()
    if not (lead_in.endswith((",", ":", "—")) or _follows_verb(text, quote.start - 1)):
        return None
    sentence: list[Referent] = []
    end = quote.start - 1
    for referent in reversed(before[-12:]):
        if re.search(r'[.!?"] ', text[referent.end : end]):
            break
        sentence.insert(0, referent)
        end = referent.start
    subjects = [referent for referent in sentence if referent.is_subject]
    speaking = [r for r in subjects if _SAYS.match(text, r.end) or _follows_verb(text, r.start)]
    if speaking:
        return speaking[-1]
    # In a longer sentence the speaker is anybody's guess, which the turn's actors then make.
    return subjects[0] if subjects and not any(_differ(subjects[0], other) for other in subjects) else None
