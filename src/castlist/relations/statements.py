"""What the wording around a cue says of who bears the tie, and to whom."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.spans import Span
from castlist.english.grammar import is_speech_tag, is_vocative
from castlist.relations.cues import Cue
from castlist.relations.mention_index import MentionIndex

# How a statement is made. The pair model learns what each is worth.
FORMS = (
    "joined",  # her brother Tom
    "apposed",  # Tom, her brother
    "loosely",  # her brother, Tom, in a list or before a new clause
    "predicated",  # Tom was her brother
    "wedding",  # Tom married Ruth
    "title",  # "Uncle Giles", said by a known speaker
    "address",  # "Yes, Uncle", and Tom answers
    "resolved",  # "Uncle" or "her brother", whom the reader took for Tom
    "tag",  # "Yes," said her brother, in Tom's turn
    "hedged",  # Tom was like a brother to her
    "same sentence",  # her brother, with Tom named near
    "next sentence",
    "scene",  # or named within a page
    "beside",  # Tom and her brother: so two people
    "read",  # by the tie model
)
EXPLICIT = frozenset(FORMS[:5]) - {"loosely"}

_EPITHETS = r"(?:(?:the|little|young|old|poor|dear) )*"
_BEFORE_NAME = re.compile(
    rf"(?:(?P<comma>, ?|—| \()|(?P<verb>,? (?:whose name )?(?:was|is|named|called) )| ){_EPITHETS}"
)
_AFTER_NAME = re.compile(
    r"(?:(?:, ?|—| \()|(?P<verb>(?:,? (?:who )?(?:was|is|am|are|being|had been|became|has been)|'m|'re|'s)"
    r" (?:now |then |really |indeed |also |not |never |like |as |almost )*))(?:one of )?\Z"
)
_ENDS_PHRASE = re.compile(r"[.;:!?—)\"]|,(?! (?:and|or|[A-Z]))")
_LISTED_BEFORE, _LISTED_AFTER = re.compile(r",? (?:and|or|nor|with|to) \Z"), re.compile(r",? (?:and|or|nor|with|to) ")
_BRIDEGROOM = re.compile(rf" (?:to |with |of )?{_EPITHETS}")
_BRIDE = re.compile(r"(?:,? who)?(?:'d|'s|'ve)?(?: [a-z]+){0,4}? \Z")
_AND = re.compile(r" and \Z")
_NEAR, _SCENE = 250, 1500


@dataclass(frozen=True)
class Statement:
    """The bearer is the `role` of the owner."""

    bearer: str
    role: str
    owner: str
    form: str
    weight: float
    cue: Cue


def find_statements(book: Book, mentions: MentionIndex, cue: Cue) -> Iterator[Statement]:
    found = _of_noun(book, mentions, cue) if cue.is_noun else _of_wedding(book.plain, mentions, cue)
    for bearer, owner, form, weight in found:
        if bearer and owner and bearer != owner and fits(mentions, cue, bearer):
            is_hedged = cue.is_hedged and form not in ("address", "tag", "beside", "scene")
            yield Statement(bearer, cue.roles[0], owner, "hedged" if is_hedged else form, weight, cue)


def fits(mentions: MentionIndex, cue: Cue, bearer: str) -> bool:
    return cue.gender is None or mentions.genders[bearer] in (cue.gender, None)


_Found = Iterator[tuple[str | None, str | None, str, float]]  # bearer, owner, form, weight


def _of_noun(book: Book, mentions: MentionIndex, cue: Cue) -> _Found:
    text, quote = book.plain, cue.quote
    speaker = quote.speaker if quote else None
    owner = cue.owner.character if cue.owner else None
    if quote and is_vocative(text, cue):
        yield (
            quote.addressee,
            speaker,
            "address",
            (quote.confidence or 0) * quote.addressees.get(quote.addressee or "", 0),
        )
    if (own := mentions.starting.get(cue.start)) and not owner:
        sureness = own.weight * (quote.confidence or 0) if quote else 0
        yield own.character, speaker, "title" if own.kind == "name" else "resolved", sureness
    elif cue.owner:
        sureness = cue.owner.weight
        named = [(own, "joined")] if own and own.kind == "name" else list(_named_bearers(text, mentions, cue))
        for bearer, form in named:
            yield bearer.character, owner, form, sureness * bearer.weight
        if own and own.kind != "name" and (named or not _is_named_beside(book, mentions, own)):
            yield own.character, owner, "resolved", sureness * own.weight
        if not quote and is_speech_tag(text, cue.phrase):
            turn = max(mentions.speech.locate(range(cue.phrase.start - 20, cue.phrase.start, 3)))
            yield mentions.quotes[turn].speaker if turn >= 0 else None, owner, "tag", sureness
        if not named:
            yield from _near(book, mentions, cue, cue.owner.character)
    elif speaker and cue.is_bare and not is_vocative(text, cue):  # "Mother says so"
        yield from _near(book, mentions, cue, speaker)


def _is_named_beside(book: Book, mentions: MentionIndex, noun: Mention) -> bool:
    """In "her brother had never met Tom", the brother is not Tom, whoever else the reader could think of."""
    sentence = book.sentences[int(book.sentences.locate(noun.start))]
    others = mentions.within(sentence.start, sentence.end)
    return any(other.kind == "name" and other.character == noun.character for other in others)


def _named_bearers(text: str, mentions: MentionIndex, cue: Cue) -> Iterator[tuple[Mention, str]]:
    start, end = cue.phrase.start, cue.phrase.end
    if (gap := _BEFORE_NAME.match(text, end)) and (name := mentions.starting.get(gap.end())) and name.kind == "name":
        if not gap["comma"] and not gap["verb"]:
            yield name, "joined" if end == cue.end else "loosely"
        elif text[name.end] != "'":
            # In speech, a name after a comma is as often the hearer's.
            is_closed = _ENDS_PHRASE.match(text, name.end) and not (cue.quote and cue.quote.addressee == name.character)
            yield name, "loosely" if not is_closed else "predicated" if gap["verb"] else "apposed"
    gap = _AFTER_NAME.search(text, max(0, start - 36), start)
    if gap and (name := mentions.ending.get(gap.start())) and text[end] != "'":
        if gap["verb"]:
            yield name, "predicated"
        elif name.kind == "name":
            yield name, "apposed" if _ENDS_PHRASE.match(text, end) and not cue.quote else "loosely"


def _near(book: Book, mentions: MentionIndex, cue: Cue, owner: str) -> _Found:
    """The names around share the cue between them, the nearest taking most."""
    text, start, end = book.plain, cue.phrase.start, cue.phrase.end
    before, after = _LISTED_BEFORE.search(text, max(0, start - 8), start), _LISTED_AFTER.match(text, end)
    listed = (before and mentions.ending.get(before.start()), after and mentions.starting.get(after.end()))
    others = {mention.character for mention in listed if mention and mention.kind == "name"}
    yield from ((other, owner, "beside", 1.0) for other in sorted(others))
    sentence = book.sentences[int(book.sentences.locate(cue.start))]
    pulls: dict[str, tuple[float, str]] = {}
    for name in mentions.within(start - _NEAR, end + _NEAR):
        if name.kind == "name" and name.character not in (owner, *others) and fits(mentions, cue, name.character):
            form = "same sentence" if sentence.start <= name.start < sentence.end else "next sentence"
            pull = 60 / (60 + abs(name.start - cue.start)), form
            pulls[name.character] = max(pull, pulls.get(name.character, pull))
    total = 0.3 + sum(pull for pull, _ in pulls.values())
    yield from ((who, owner, form, pull / total) for who, (pull, form) in pulls.items())
    present = Counter(name.character for name in mentions.within(start - _SCENE, end + _SCENE) if name.kind == "name")
    able = {
        who: min(times, 3) for who, times in present.items() if who not in (owner, *others) and fits(mentions, cue, who)
    }
    yield from ((who, owner, "scene", times / (1 + sum(able.values()))) for who, times in able.items())


def _of_wedding(text: str, mentions: MentionIndex, cue: Cue) -> _Found:
    gap = _BRIDEGROOM.match(text, cue.end)
    second = gap and mentions.starting.get(gap.end())
    first = cue.owner if cue.owner and cue.owner.start < cue.start else _subject(text, mentions, cue)
    if first and not second and (joint := _AND.search(text, max(0, first.start - 5), first.start)):
        second = mentions.ending.get(joint.start())
    if first and second and text[second.end] != "'":
        yield first.character, second.character, "wedding", first.weight * second.weight
        return
    names = mentions.within(cue.start - 150, cue.end + 150)
    women, men = (
        sorted({name.character for name in names if mentions.genders[name.character] == gender})
        for gender in ("female", "male")
    )
    yield from ((man, woman, "same sentence", 1 / len(women) / len(men)) for woman in women for man in men)


def _subject(text: str, mentions: MentionIndex, cue: Span) -> Mention | None:
    earlier = mentions.within(cue.start - 50, cue.start)
    return earlier[-1] if earlier and _BRIDE.match(text, earlier[-1].end, cue.start) else None
