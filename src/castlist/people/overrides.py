"""Apply the user's corrections of narrators, speakers and single mentions."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from castlist.corrections.model import NOBODY, Correction, Corrections
from castlist.doc.book import Book
from castlist.doc.lookup import Lookup, name_key
from castlist.doc.mentions import Mention, MentionKind
from castlist.doc.people import Character
from castlist.doc.quotes import Narration
from castlist.english.pronouns import FIRST_PERSON, SECOND_PERSON, THIRD_PERSON
from castlist.english.words import word_set


class Overrides:
    def __init__(self, book: Book, characters: Sequence[Character], corrections: Corrections) -> None:
        self._book, self._lookup, self._corrections = book, Lookup(book.chapters, characters), corrections

    def _who(self, line: Correction, name: str, offset: int) -> str | None:
        return None if name_key(name) == NOBODY else line.person(name, self._lookup, offset)

    def narrations(self, found: Sequence[Narration]) -> list[Narration]:
        """A narrator holds from their passage, or from the start, until the next that the corrections give."""
        changes: dict[int, str | None] = {}
        for line in self._corrections.of("narrator"):
            start = line.find(line.subject, self._book.plain).start if line.value else 0
            changes[start] = self._who(line, line.value or line.subject, start)
        starts = [*sorted(changes), len(self._book.text)]
        kept = [replace(each, end=min(each.end, starts[0])) for each in found if each.start < starts[0]]
        given = ((start, end, changes[start]) for start, end in pairwise(starts))
        return kept + [
            Narration(start, min(end, len(self._book.text) - 1), who, 1.0) for start, end, who in given if who
        ]

    def speakers(self) -> dict[int, str | None]:
        """By the index of the quotation."""
        given: dict[int, str | None] = {}
        quotations = self._book.quotations
        for line in self._corrections.of("speaker"):
            passage = line.find(line.subject, self._book.plain)
            touched = np.flatnonzero((quotations.starts < passage.end) & (passage.start < quotations.ends)).tolist()
            if not touched:
                raise line.mistake("those words are not in direct speech.")
            given |= dict.fromkeys(touched, self._who(line, line.value, passage.start))
        return given

    def mentions(self, found: Sequence[Mention]) -> list[Mention]:
        mentions = list(found)
        for line in self._corrections.of("mention"):
            span = line.find(line.subject, self._book.plain)
            if self._book.paragraphs.locate(span.start) < 0:
                raise line.mistake("those words are in a heading.")
            mentions = [other for other in mentions if other.end <= span.start or span.end <= other.start]
            if who := self._who(line, line.value, span.start):
                kind = _kind_of(self._book.plain[span.start : span.end])
                mentions.append(Mention(span.start, span.end, who, kind, 1.0))
        return sorted(mentions, key=lambda mention: mention.start)


def _kind_of(words: str) -> MentionKind:
    if words.lower() in word_set("function_words") | FIRST_PERSON | SECOND_PERSON | THIRD_PERSON:
        return "pronoun"
    return "name" if words.istitle() else "role"
