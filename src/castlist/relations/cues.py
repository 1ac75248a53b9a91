"""The words that can state a tie: kin words, words for friends and servants, and words of weddings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.people import Gender
from castlist.doc.quotes import Quote
from castlist.doc.spans import Span, Spans
from castlist.english.words import any_of, word_rows, word_set
from castlist.relations.mention_index import MentionIndex

NOUNS = {
    word: (tuple(roles.split()), None if gender == "-" else cast(Gender, gender))
    for roles, gender, *words in word_rows("tie_words")
    for word in words
}
_WEDDING_WORDS = {word: (tuple(roles.split()), None) for roles, *words in word_rows("wedding_words") for word in words}
_MEANINGS = NOUNS | _WEDDING_WORDS
_PHRASE = re.compile("|".join(phrase for phrase in _MEANINGS if " " in phrase))
# What may stand between an owner and the noun. A function word would end the phrase.
_ADJECTIVES = rf"(?:(?!{any_of('function_words')}\b)[a-z-]+ |own |only ){{0,3}}?"
_OWNER_BEFORE = re.compile(
    rf"(?:\b(?P<pronoun>[Hh]is|[Hh]er|[Mm]y|[Yy]our|[Oo]ur|[Tt]hy)|(?P<name>\w)'s?) {_ADJECTIVES}\Z"
)
_OWNER_AFTER = re.compile(r" (?:of|to) (?:the )?(?:(?:late|old|young|poor|little|good|said) )*")
_ARTICLE = re.compile(rf"\b(?:[Tt]he|[Aa]n?|[Tt]heir|[Ww]hose) {_ADJECTIVES}\Z")
_HEDGE = re.compile(rf"\b{any_of('hedges')} (?:[\w']+ ){{0,3}}\Z", re.I)
_QUALIFIER = re.compile(r"\b(?:(?P<step>step)|(?P<half>half)[ -]|(?P<adoptive>adopt(?:ed|ive)|foster)[ -])", re.I)
_REACH = 45


@dataclass(frozen=True)
class Cue(Span):
    roles: tuple[str, ...]  # what its bearer can be to its owner, the usual one first
    gender: Gender | None  # the bearer's
    is_noun: bool
    phrase: Span  # with the words that belong to it: "her elder brother", "the son of Ruth"
    owner: Mention | None
    is_bare: bool  # with no article and no owner
    is_hedged: bool
    qualifier: str | None
    quote: Quote | None


def find_cues(book: Book, mentions: MentionIndex) -> Iterator[Cue]:
    text, words = book.plain, book.tokens.joined("-")
    phrases = Spans.of(match.span() for match in _PHRASE.finditer(text) if not text[match.start() - 1].isalpha())
    singles = words.rows(words.among(_MEANINGS) & (phrases.locate(words.starts) < 0))
    spans = [Span(start, end) for start, end, *_ in sorted([*phrases, *singles])]
    starts = [span.start for span in spans]
    homes = zip(book.paragraphs.locate(starts).tolist(), mentions.speech.locate(starts).tolist(), strict=True)
    for span, (paragraph, voice) in zip(spans, homes, strict=True):
        if paragraph >= 0 and not _is_religious(text, span, mentions):
            yield _cue(text, span, mentions, mentions.quotes[voice] if voice >= 0 else None)


def _is_religious(text: str, span: Span, mentions: MentionIndex) -> bool:
    """A "Father Benet" or "Sister Agnes" who mostly goes by that title."""
    word, name = text[span.start : span.end].lower(), mentions.starting.get(span.start)
    usual = mentions.characters[name.character].name if name else ""
    return word in word_set("religious_titles") and usual.lower().startswith(f"{word} ")


def qualifier_in(phrase: str) -> str | None:
    return match.lastgroup if (match := _QUALIFIER.search(phrase)) else None


def _cue(text: str, span: Span, mentions: MentionIndex, quote: Quote | None) -> Cue:
    word, since = text[span.start : span.end].lower(), max(0, span.start - _REACH)
    start, end, owner = span.start, span.end, None
    if before := _OWNER_BEFORE.search(text, since, span.start):
        owner = mentions.ending.get(before.end("pronoun" if before["pronoun"] else "name"))
        start = owner.start if owner else before.start()
    else:
        if article := _ARTICLE.search(text, since, span.start):
            start = article.start()
        if (after := _OWNER_AFTER.match(text, span.end)) and (named := mentions.starting.get(after.end())):
            is_whole = text[named.end] != "'" and (named.kind == "name" or not text.startswith(" ", named.end))
            owner, end = (named, named.end) if is_whole else (None, end)
    return Cue(
        span.start,
        span.end,
        roles=_MEANINGS[word][0],
        gender=_MEANINGS[word][1],
        is_noun=word in NOUNS,
        phrase=Span(start, end),
        owner=owner,
        is_bare=(start, end) == (span.start, span.end),
        is_hedged=_HEDGE.search(text, max(0, start - 24), span.start) is not None,
        qualifier=qualifier_in(text[start : span.end]),
        quote=quote,
    )
