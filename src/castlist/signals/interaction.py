"""How much two characters have to do with each other: each speech counts towards those who are there to hear it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from castlist.doc.interactions import Contact, Contacts, Interaction
from castlist.doc.quotes import Quote
from castlist.doc.spans import Span, Spans
from castlist.english.grammar import is_subject, is_vocative
from castlist.relations.pair_sentences import TOLD
from castlist.relations.roles import pair_of
from castlist.relations.survey import Survey

# How far each thing shows that somebody is in the scene. To be spoken of is a sign of absence.
_TAGGED, _UNTAGGED, _CALLED, _ACTS, _NAMED, _SPOKEN_OF = 1.0, 0.15, 0.5, 0.15, 0.05, -0.2
_FADING = 1400  # characters
_ADDRESSEE = 0.3
_UNSURE_SPEAKER = 0.35
_TOLD_TOGETHER = 0.01  # a sentence of narration, beside a speech
_FAINTEST = 0.3  # in a chapter
_SCALE = 2  # which brings the sum near to a count of speeches


def find_contacts(survey: Survey) -> Contacts:
    book, ids = survey.book, [character.id for character in survey.cast.characters]
    rank, turns = {who: index for index, who in enumerate(ids)}, _turns(survey)
    signs = sorted((offset, rank[who], weight) for offset, who, weight in _signs(survey, turns))
    offsets, people, weights = (np.array([sign[column] for sign in signs]) for column in range(3))
    homes = Spans.over(book.chapters).locate([turn.start for turn in turns]).tolist()
    contacts = defaultdict(list)
    for turn, home in zip(turns, homes, strict=True):
        chapter, speaker = book.chapters[home], turn.speaker or ""
        reach = max(chapter.start, turn.start - 4 * _FADING), min(chapter.end, turn.start + 4 * _FADING)
        near = slice(*np.searchsorted(offsets, reach))
        present = np.bincount(
            people[near], weights[near] * np.exp(-abs(offsets[near] - turn.start) / _FADING), len(ids)
        )
        present[rank[speaker]] = 0
        hears = present.clip(0) / (1 + present.clip(0).sum())
        if turn.addressee and turn.addressee != speaker:
            hears[rank[turn.addressee]] += _ADDRESSEE
        sureness = _UNSURE_SPEAKER if turn.basis == "context" else 1.0
        for hearer in np.flatnonzero(hears > 0.01).tolist():
            contacts[pair_of(speaker, ids[hearer])].append(Contact(turn.start, turn.end, sureness * hears[hearer]))
    starts, ends = book.sentences.starts.tolist(), book.sentences.ends.tolist()
    for (a, b, channel), sentences in survey.company.shared.items():
        if channel == TOLD:
            contacts[a, b] += [Contact(starts[index], ends[index], _TOLD_TOGETHER) for index in sentences]
    return dict(contacts)


def _turns(survey: Survey) -> list[Quote]:
    """The first quotation of each speaker's share of a paragraph."""
    quotes = survey.references.quotes
    keys = list(
        zip(survey.book.paragraphs.locate([q.start for q in quotes]).tolist(), (q.speaker for q in quotes), strict=True)
    )
    return [
        quote for index, quote in enumerate(quotes) if quote.speaker and (not index or keys[index] != keys[index - 1])
    ]


def _signs(survey: Survey, turns: Sequence[Quote]) -> Iterator[tuple[int, str, float]]:
    text = survey.book.plain
    for turn in turns:
        yield turn.start, turn.speaker or "", _UNTAGGED if turn.basis == "context" else _TAGGED
    voices = survey.references.speech.locate(survey.cast.spans.starts).tolist()
    for mention, voice in zip(survey.cast.mentions, voices, strict=True):
        if voice < 0:
            yield mention.start, mention.character, _ACTS if is_subject(text, mention) else _NAMED
        elif mention.kind != "pronoun":
            yield mention.start, mention.character, _CALLED if is_vocative(text, mention) else _SPOKEN_OF


def strengths(contacts: Sequence[Contact], parts: Spans) -> np.ndarray:
    sums = np.bincount(parts.locate([each.start for each in contacts]), [each.weight for each in contacts], len(parts))
    return _SCALE * np.where(sums > _FAINTEST, sums, 0.0)


def plainest(contacts: Sequence[Contact], part: Span) -> Span | None:
    """The surest, and of those the longest."""
    inside = [each for each in contacts if part.start <= each.start < part.end]
    best = max(inside, key=lambda each: each.weight * min(each.end - each.start, 120), default=None)
    return Span(best.start, best.end) if best else None


def find_interactions(chapters: Sequence[Span], contacts: Contacts) -> tuple[Interaction, ...]:
    parts, rows = Spans.over(chapters), []
    for (a, b), own in contacts.items():
        by_chapter = defaultdict(list)
        for contact, home in zip(own, parts.locate([each.start for each in own]).tolist(), strict=True):
            by_chapter[home].append(contact)
        totals = strengths(own, parts)
        for index in np.flatnonzero(totals).tolist():
            best = plainest(by_chapter[index], chapters[index]) or chapters[index]
            rows.append(Interaction(best.start, best.end, a, b, index, round(float(totals[index]), 2)))
    return tuple(sorted(rows, key=lambda row: (row.chapter, row.a, row.b)))
