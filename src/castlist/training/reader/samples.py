"""A few pages of a script with their right answers, from labels or from the book's own tags."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from castlist.doc.book import Book
from castlist.doc.lookup import Lookup
from castlist.doc.people import Cast
from castlist.doc.quotes import QUOTE_KINDS
from castlist.doc.spans import Integers
from castlist.english.pronouns import FORMS, Case
from castlist.people.narrators import nameless_narrator
from castlist.people.reader.script import OUTSIDER, ROW, UNKNOWN, Script, Site, known_mentions, write_script
from castlist.people.reader.tags import find_tags
from castlist.people.reader.vocabulary import Sign, Vocabulary
from castlist.people.reader.windows import GENDERS, REACH, SITES, People
from castlist.training.reader.labels import NARRATOR, Label, Stretch

MOST_ADDRESSEES = 5
LABELLED_ROW = np.dtype(
    [
        *((name, ROW[name]) for name in ROW.names or ()),
        ("answer", np.int32),
        ("weight", np.float32),  # of the answer in the loss; 0 where there is none
        ("addressees", np.int32, MOST_ADDRESSEES),  # the first is UNKNOWN where they are not known
        ("kind", np.int8),  # an index of QUOTE_KINDS, their number for no utterance, or UNKNOWN
    ]
)
AUTOMATIC = 0.25  # the weight of an answer that a rule gives
_CONTEXT = SITES // 2  # sites on each side of a stretch
_LEAST_PLACED = 0.7  # of a stretch's labels; with fewer, the text has changed under them


@dataclass(frozen=True, eq=False)
class Source:
    """A book, as training keeps it."""

    key: str
    script: Script
    people: People  # the cast, and last a nameless narrator
    lookup: Lookup
    ids: Sequence[str]

    @classmethod
    def of(cls, key: str, book: Book, cast: Cast, vocabulary: Vocabulary) -> Self:
        script = write_script(book, cast, vocabulary)
        people = People.of([*cast.characters, nameless_narrator(cast)], script, vocabulary)
        return cls(key, script, people, Lookup(book.chapters, cast.characters), [each.id for each in cast.characters])

    def entries(self, names: Sequence[str]) -> list[int]:
        """Those of the cast that bear the names."""
        found = (self.lookup.find(name) for name in names if name != NARRATOR)
        return [self.ids.index(who) for who in dict.fromkeys(found) if who]


@dataclass(frozen=True, eq=False)
class Sample:
    book: str
    rows: Script  # of LABELLED_ROW
    around: Script  # the names before and after
    people: People


def unlabelled_sample(source: Source, first: int, last: int, vocabulary: Vocabulary) -> Sample:
    """Of the rows from first to last. A tag names the speaker of its whole paragraph."""
    sample = _sample(source, first, last, vocabulary)
    rows = sample.rows
    paragraphs, (_, tags) = np.cumsum(rows["word"] == Sign.PARAGRAPH), find_tags(rows, vocabulary)
    tags = tags[rows["person"][tags] >= 0]
    speakers = np.full(paragraphs[-1] + 1, UNKNOWN)
    speakers[paragraphs[tags]] = rows["person"][tags]
    speakers[np.bincount(paragraphs[tags], minlength=len(speakers)) > 1] = UNKNOWN
    is_tagged = (rows["site"] == Site.QUOTATION) & (speakers[paragraphs] >= 0)
    rows["answer"][is_tagged], rows["weight"][is_tagged] = speakers[paragraphs][is_tagged], AUTOMATIC
    return sample


def labelled_sample(source: Source, stretch: Stretch, vocabulary: Vocabulary) -> Sample | None:
    sites = np.flatnonzero(source.script["site"])
    inside = np.searchsorted(source.script["start"][sites], [stretch.start - 3, stretch.end])
    first = sites[inside[0] - _CONTEXT] if inside[0] > _CONTEXT else 0
    last = sites[inside[1] + _CONTEXT] if inside[1] + _CONTEXT < len(sites) else len(source.script)
    sample = _sample(source, first, last, vocabulary)
    persons = _join_cast(source, sample, stretch.people)
    placed = [(row, label) for offset, label in stretch.labels if (row := _row_of(sample.rows, offset, label)) >= 0]
    for row, label in placed:
        _write(sample.rows[row], label, persons)
    _fill_narrators(sample.rows, [persons[key] for key, names in stretch.people.items() if NARRATOR in names])
    _label_reflexives(sample, vocabulary)
    is_whole = len(placed) >= _LEAST_PLACED * len(stretch.labels)
    return sample if placed and (is_whole or stretch.is_partial) else None


def _sample(source: Source, first: int, last: int, vocabulary: Vocabulary) -> Sample:
    script, rows = source.script, np.zeros(last - first, dtype=LABELLED_ROW)
    rows[list(ROW.names or ())] = script[first:last]
    rows["answer"] = rows["addressees"] = rows["kind"] = UNKNOWN
    # In the novels that training reads, "they" is hardly ever one person.
    is_plural = vocabulary.among(FORMS["they"])[rows["word"]]
    rows["answer"][is_plural], rows["weight"][is_plural] = OUTSIDER, AUTOMATIC
    reach = REACH // 4  # in rows
    around = np.concatenate([script[max(0, first - reach) : first], script[last : last + reach]])
    return Sample(source.key, rows, known_mentions(around), source.people)


def _join_cast(source: Source, sample: Sample, people: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Each labelled person's index in the cast. Several entries for one person become one in the sample."""
    entries = {key: source.entries(names) for key, names in people.items()}
    persons = {}
    for key, own in entries.items():
        others = {entry for other, theirs in entries.items() if other != key for entry in theirs}
        sole = [entry for entry in own if entry not in others] or own[:1]
        persons[key] = min(sole, default=len(source.ids) if NARRATOR in people[key] else OUTSIDER)
        for rows in (sample.rows, sample.around):
            rows["person"][np.isin(rows["person"], sole)] = persons[key]
    return persons


def _row_of(rows: Script, offset: int, label: Label) -> int:
    sites = (Site.QUOTATION,) if label.is_quotation else (Site.PRONOUN, Site.NOUN, Site.NARRATOR)
    last = int(np.searchsorted(rows["start"], offset, side="right"))
    near = range(max(0, last - 4), last)  # A quotation may open with marks before its first letter.
    return next((row for row in near if rows["site"][row] in sites and offset < rows["end"][row]), -1)


def _write(row: np.void, label: Label, persons: Mapping[str, int]) -> None:
    if label.who is not None:
        row["answer"], row["weight"] = persons.get(label.who, OUTSIDER), 1
    if label.is_quotation:
        row["kind"] = QUOTE_KINDS.index(label.kind) if label.kind else len(QUOTE_KINDS)
    if label.addressees is not None:
        addressees = [persons.get(key, OUTSIDER) for key in label.addressees] or [OUTSIDER]
        row["addressees"] = (addressees * MOST_ADDRESSEES)[:MOST_ADDRESSEES]


def _fill_narrators(rows: Script, narrators: Sequence[int]) -> None:
    """The reader is told who "I" is. Each word for the narrator goes by the nearest that has a label."""
    words = np.flatnonzero(rows["site"] == Site.NARRATOR)
    labelled = words[rows["weight"][words] > 0]
    if len(labelled):
        rows["person"][words] = rows["answer"][labelled[abs(words[:, None] - labelled).argmin(axis=1)]]
    else:
        rows["person"][words] = next(iter(narrators), OUTSIDER)
    rows["weight"][words] = 0


def _label_reflexives(sample: Sample, vocabulary: Vocabulary) -> None:
    """ "Herself" is the last "she" or woman's name of its sentence."""
    rows = sample.rows
    sentences = np.cumsum(vocabulary.among(".!?")[rows["word"]] | (rows["site"] == Site.QUOTATION))
    genders = np.r_[sample.people.genders, 0, 0][rows["person"]]
    meant = np.where(rows["site"] == Site.NAME, rows["person"], rows["answer"])
    for gender in ("female", "male"):
        is_subject = rows["word"] == vocabulary[FORMS[gender][Case.SUBJECT]]
        is_subject |= (rows["site"] == Site.NAME) & (genders == GENDERS.index(gender))
        last: Integers = np.maximum.accumulate(np.where(is_subject, np.arange(len(rows)), 0))
        is_reflexive = (rows["word"] == vocabulary[FORMS[gender][Case.REFLEXIVE]]) & (rows["weight"] == 0)
        is_reflexive &= is_subject[last] & (sentences[last] == sentences) & (meant[last] != UNKNOWN)
        rows["answer"][is_reflexive], rows["weight"][is_reflexive] = meant[last][is_reflexive], AUTOMATIC


def copied(sample: Sample) -> Sample:
    return replace(sample, rows=sample.rows.copy(), people=replace(sample.people, genders=sample.people.genders.copy()))
