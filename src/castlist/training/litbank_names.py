"""Labels for the name model from LitBank's coreference layer."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from castlist.doc.people import Gender
from castlist.doc.spans import Spans
from castlist.english.pronouns import PRONOUN_GENDERS
from castlist.ingest.segmentation import segment
from castlist.models.sampling import spread
from castlist.people.detection.candidates import find_candidates
from castlist.people.detection.name_model import context_of
from castlist.training.examples import Example
from castlist.training.litbank import Excerpt, read_litbank
from castlist.training.name_labels import OTHER, person_labels


def litbank_examples(folder: Path) -> Iterator[Example]:
    for key, excerpt in read_litbank(folder).items():
        yield from _examples(key, excerpt)


def _examples(key: str, excerpt: Excerpt) -> Iterator[Example]:
    text, mentions = excerpt.text, excerpt.mentions
    book = segment(key, None, text + "\n", (), Spans.of([(0, len(text))]))
    pronouns: dict[str, Counter[Gender]] = defaultdict(Counter)
    for mention in mentions:
        if gender := PRONOUN_GENDERS.get(text[mention.start : mention.end].lower()):
            pronouns[mention.entity][gender] += 1
    for name, spans in find_candidates(book).items():
        for span in spread(spans, 3):
            around = [m for m in mentions if m.start < span.end <= m.end]
            inner = min(around, key=lambda m: m.end - m.start, default=None)
            if inner is None or not inner.is_person:
                labels = OTHER
            elif inner.is_proper and inner.end == span.end:
                labels = person_labels(name, pronouns[inner.entity])
            else:
                continue  # inside a description of someone, where the labels do not say what the word is
            yield Example(context_of(book, name, span).marked(), labels, key, name)
