"""Apply a reader's corrections of narrators, speakers and single mentions."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from castlist.corrections.model import NOBODY, Correction, Corrections
from castlist.doc.book import Book
from castlist.doc.lookup import Lookup, name_key
from castlist.doc.mentions import Mention
from castlist.doc.people import Character
from castlist.doc.spans import Span
from castlist.english.words import word_set
from castlist.people.speech.narrators import Narration
from castlist.people.speech.turns import Turn


class Overrides:
    def __init__(self, book: Book, characters: Sequence[Character], corrections: Corrections) -> None:
        self._book, self._lookup, self._corrections = book, Lookup(book.chapters, characters), corrections

    def _who(self, line: Correction, name: str, offset: int) -> str | None:
        return None if name_key(name) == NOBODY else line.person(name, self._lookup, offset)

    def narrations(self, found: Sequence[Narration]) -> list[Narration]:
        """A narrator holds from their passage, or from the start, until the next that the reader gives."""
        changes: dict[int, str | None] = {}
        for line in self._corrections.of("narrator"):
            start = line.find(line.subject, self._book.plain).start if line.value else 0
            changes[start] = self._who(line, line.value or line.subject, start)
        starts = [*sorted(changes), len(self._book.text)]
        kept = [replace(each, end=min(each.end, starts[0])) for each in found if each.start < starts[0]]
        given = ((start, end, changes[start]) for start, end in pairwise(starts))
        return kept + [Narration(start, end, who) for start, end, who in given if who]

    def speakers(self, turns: Sequence[Turn]) -> dict[Span, str | None]:
        """By quotation."""
        given: dict[Span, str | None] = {}
        for line in self._corrections.of("speaker"):
            passage = line.find(line.subject, self._book.plain)
            touched = [q for turn in turns for q in turn.quotes if q.start < passage.end and passage.start < q.end]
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
                words = self._book.plain[span.start : span.end]
                is_pronoun = words.lower() in word_set("function_words") or words.endswith("self")
                mentions.append(
                    Mention(
                        span.start, span.end, who, "pronoun" if is_pronoun else "name" if words.istitle() else "role"
                    )
                )
        return sorted(mentions, key=lambda mention: mention.start)
