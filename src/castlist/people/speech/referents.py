"""The words by which the narration points at people: names, pronouns and nouns such as "the girl"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, cast

from castlist.doc.book import Book
from castlist.doc.people import Cast, Gender
from castlist.doc.spans import Span
from castlist.english.grammar import is_subject
from castlist.english.words import word_rows

NOUN_GENDERS = {
    noun: None if gender == "-" else cast(Gender, gender)
    for gender, *nouns in word_rows("person_nouns")
    for noun in nouns
}
PRONOUN_GENDERS: dict[str, Gender] = {
    **dict.fromkeys(("he", "him", "his", "himself"), "male"),
    **dict.fromkeys(("she", "her", "hers", "herself"), "female"),
}
FIRST_PERSON = ("i", "me", "my", "mine", "myself")
_SUBJECTS = ("he", "she", "i")
_DETERMINER = re.compile(
    r"\b(?:[Tt]he|[Aa]n?|[Tt]his|[Tt]hat|[Hh]is|[Hh]er|[Mm]y|[Oo]ur|[Tt]heir|\w+'s) (?:[a-z-]+ ){0,2}?$"
)


@dataclass(frozen=True)
class Referent(Span):
    kind: Literal["name", "pronoun", "first person", "noun"]
    word: str  # in lower case; for a name, the character's id
    gender: Gender | None
    is_subject: bool
    quotation: int  # the one that it stands in, or -1 in narration


def find_referents(book: Book, cast: Cast) -> list[Referent]:
    """In order. Inside speech, only the names and the first person."""
    text, genders = book.plain, {character.id: character.gender for character in cast.characters}
    voices = book.quotations.locate(cast.spans.starts).tolist()
    names = (
        Referent(m.start, m.end, "name", m.character, genders[m.character], voice < 0 and is_subject(text, m), voice)
        for m, voice in zip(cast.mentions, voices, strict=True)
    )
    return sorted([*names, *_common_words(book, cast)], key=attrgetter("end"))


def _common_words(book: Book, cast: Cast) -> Iterator[Referent]:
    text, tokens = book.plain, book.tokens
    is_known = tokens.among({*NOUN_GENDERS, *PRONOUN_GENDERS, *FIRST_PERSON})
    starts = tokens.starts[is_known]
    is_free = ((cast.spans.locate(starts) < 0) & (book.paragraphs.locate(starts) >= 0)).tolist()
    voices = book.quotations.locate(starts).tolist()
    for (start, end, word), free, voice in zip(tokens.rows(is_known), is_free, voices, strict=True):
        if free and word in FIRST_PERSON:
            yield Referent(start, end, "first person", word, None, word in _SUBJECTS, voice)
        elif free and voice < 0 and word in PRONOUN_GENDERS:
            yield Referent(start, end, "pronoun", word, PRONOUN_GENDERS[word], word in _SUBJECTS, voice)
        elif free and voice < 0 and (phrase := _DETERMINER.search(text, max(0, start - 30), start)):
            is_agent = is_subject(text, Span(phrase.start(), end))
            yield Referent(phrase.start(), end, "noun", word, NOUN_GENDERS[word], is_agent, voice)
