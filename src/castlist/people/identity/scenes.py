"""Where each person speaks, is spoken to and is told of, by paragraph and by sentence."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from castlist.doc.book import Book
from castlist.doc.spans import Span, Spans
from castlist.english.grammar import is_speech_tag, is_subject, is_vocative
from castlist.english.words import any_of
from castlist.people.identity.drafts import Draft

_SLIP = 8  # Somebody may say their own name once for this many answers to it.
_FIRST_PERSON_TAG = re.compile(rf"""" (?:I {any_of("speech_verbs")}|{any_of("speech_verbs")} I)\b""")


class Scenes:
    """A snapshot: people who are joined later are looked up under each of their earlier drafts."""

    def __init__(self, book: Book, people: Sequence[Draft]) -> None:
        self._book, text = book, book.plain
        self.uses: list[tuple[Span, Draft]] = sorted(
            ((span, person) for person in people for alias in person.aliases for span in alias.spans),
            key=lambda use: use[0],
        )
        starts = Spans.over(span for span, _ in self.uses).starts
        self.utterances: dict[Draft, set[int]] = defaultdict(set)
        self.addressed: dict[Draft, set[int]] = defaultdict(set)
        self.tagged: dict[Draft, set[int]] = defaultdict(set)
        self.narrated: Counter[Draft] = Counter()
        self.speaker: dict[int, Draft | None] = {}  # None is the narrator
        self._actor: dict[int, Draft] = {}
        places = (spans.locate(starts).tolist() for spans in (book.paragraphs, book.sentences, book.quotations))
        for (span, person), paragraph, sentence, quotation in zip(self.uses, *places, strict=True):
            self.utterances[person].add(2 * sentence + (quotation < 0))
            self.narrated[person] += quotation < 0
            if quotation >= 0 and is_vocative(text, span):
                self.addressed[person].add(paragraph)
            elif quotation < 0 and is_speech_tag(text, span):
                self.tagged[person].add(paragraph)
                self.speaker[paragraph] = person
            elif quotation < 0 and span.start - book.paragraphs.starts[paragraph] < 30 and is_subject(text, span):
                self._actor.setdefault(paragraph, person)
        by_narrator = book.paragraphs.locate([match.start() for match in _FIRST_PERSON_TAG.finditer(text)])
        self.speaker |= dict.fromkeys(by_narrator.tolist())

    def answerers(self, person: Draft) -> Counter[Draft | None]:
        """Who has just spoken, or speaks or acts next, when somebody calls the person by name.

        Those who keep calling the person so are somebody else, and are left out.
        """
        found: Counter[Draft | None] = Counter()
        for paragraph in sorted(self.addressed[person]):
            around = [self.speaker[near] for near in (paragraph - 1, paragraph + 1) if near in self.speaker]
            if paragraph + 1 not in self.speaker and paragraph + 1 in self._actor:
                around.append(self._actor[paragraph + 1])
            found.update(dict.fromkeys(around).keys())
        callers = Counter(self.speaker[paragraph] for paragraph in self.addressed[person] & self.speaker.keys())
        return Counter({other: times for other, times in found.items() if times > _SLIP * callers[other]})

    def chapters_addressed(self, person: Draft) -> set[int]:
        starts = self._book.paragraphs.starts[sorted(self.addressed[person])]
        return set(Spans.over(self._book.chapters).locate(starts).tolist())

    def shared_utterances(self, a: Draft, b: Draft) -> int:
        return len(self.utterances[a] & self.utterances[b])

    def exchanges(self, a: Draft, b: Draft) -> int:
        """How often the two take turns, or one calls the other by name."""
        turns = sum(near in self.tagged[b] for paragraph in self.tagged[a] for near in (paragraph - 1, paragraph + 1))
        return turns + len(self.tagged[a] & self.addressed[b]) + len(self.tagged[b] & self.addressed[a])
