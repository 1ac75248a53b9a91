"""How much two characters have to do with each other: the speeches that pass between them, and their scenes."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from castlist.doc.interactions import Contact, Contacts, Interaction
from castlist.doc.quotes import Quote
from castlist.doc.spans import Span, Spans
from castlist.relations.pair_sentences import TOLD
from castlist.relations.roles import pair_of
from castlist.relations.survey import Survey

_TOLD_TOGETHER = 0.01  # a sentence of narration, beside a speech
_FAINTEST = 0.3  # speeches in a chapter


def find_contacts(survey: Survey) -> Contacts:
    """A turn counts for each hearer by the probability that this speaker says it to them."""
    book, contacts = survey.book, defaultdict(list)
    for turn in _turns(survey):
        for hearer, probability in turn.addressees.items():
            weight = probability * (turn.confidence or 0)
            contacts[pair_of(turn.speaker or "", hearer)].append(Contact(turn.start, turn.end, weight))
    starts, ends = book.sentences.starts.tolist(), book.sentences.ends.tolist()
    for (a, b, channel), sentences in survey.company.shared.items():
        if channel == TOLD:
            contacts[a, b] += [Contact(starts[index], ends[index], _TOLD_TOGETHER) for index in sentences]
    return dict(contacts)


def _turns(survey: Survey) -> list[Quote]:
    """The first quotation of each speaker's share of a paragraph."""
    quotes = survey.mentions.quotes
    keys = list(
        zip(survey.book.paragraphs.locate([q.start for q in quotes]).tolist(), (q.speaker for q in quotes), strict=True)
    )
    return [
        quote for index, quote in enumerate(quotes) if quote.speaker and (not index or keys[index] != keys[index - 1])
    ]


def strengths(contacts: Sequence[Contact], parts: Spans) -> np.ndarray:
    sums = np.bincount(parts.locate([each.start for each in contacts]), [each.weight for each in contacts], len(parts))
    return np.where(sums > _FAINTEST, sums, 0.0)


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
