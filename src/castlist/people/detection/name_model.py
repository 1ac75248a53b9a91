"""Ask the name model which candidates are people. It reads a few contexts of each, not the whole book."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from castlist.doc.book import Book
from castlist.doc.spans import Span
from castlist.english.names import parse_name
from castlist.errors import CastlistError
from castlist.models.classifier import Classifier
from castlist.models.sampling import spread
from castlist.people.detection.candidates import Candidates
from castlist.people.detection.name_cues import NameCues, in_headings, read_cues

LABELS = ("other", "female", "male")
_WORDS_BEFORE, _WORDS_AFTER = 7, 10
_FIRST_CONTEXTS, _MOST_CONTEXTS = 2, 8
_SURE = 0.9
_FREQUENT, _ENOUGH_PRONOUNS = 20, 12
MOST_NAMES, _CHARACTERS_A_NAME = 8000, 400  # A longer text may have one for each so many characters.


@dataclass(frozen=True)
class Person:
    """A name that the model or the cues take for a person's."""

    spans: Sequence[Span]
    cues: NameCues
    femininity: float  # the model's probability that the bearer is female


@dataclass(frozen=True)
class Context:
    before: str
    name: str
    after: str

    def marked(self) -> str:
        return f"{self.before}« {self.name} »{self.after}"


def context_of(book: Book, name: str, span: Span) -> Context:
    before = book.plain[max(0, span.start - 100) : span.start].rsplit("\n", 1)[-1]
    after = book.plain[span.end : span.end + 130].split("\n", 1)[0]
    return Context(
        " ".join(before.split(" ")[-_WORDS_BEFORE - 1 :]),
        name,
        " ".join(after.split(" ")[: _WORDS_AFTER + 1]),
    )


def judge_names(
    book: Book, candidates: Candidates, model: Classifier, certain: Collection[str] = ()
) -> dict[str, Person]:
    """The candidates that are people. A name that is doubtful or frequent gets a second, longer reading."""
    worth_judging = {*_worth_judging(candidates), *in_headings(book, candidates), *certain}
    if len(worth_judging) > (limit := max(MOST_NAMES, len(book.text) // _CHARACTERS_A_NAME)):
        raise CastlistError(
            f"The book has {len(worth_judging):,} different names, and the limit for its length is {limit:,}. "
            "Take out any index or list of names, or analyse it in parts."
        )
    cues = {name: read_cues(book, name, spans) for name, spans in candidates.items() if name in worth_judging}
    samples = {name: spread(candidates[name], _MOST_CONTEXTS) for name in cues}
    readings: dict[str, list[np.ndarray]] = {name: [] for name in cues}

    def read(names: Sequence[str], contexts: slice) -> None:
        asked = [(name, span) for name in names for span in samples[name][contexts]]
        answers = model.probabilities([context_of(book, name, span).marked() for name, span in asked])
        for (name, _), answer in zip(asked, answers, strict=True):
            readings[name].append(answer)

    # "Mrs. Hale" leaves the model nothing to say.
    titled = {name: parse_name(name).gender for name in cues if cues[name].has_personal_title}
    open_names = [
        name for name in cues if name not in titled and (cues[name].is_person is not False or name in certain)
    ]
    read(open_names, slice(_FIRST_CONTEXTS))
    verdicts = {name: np.mean(rows, axis=0) for name, rows in readings.items() if rows}
    doubtful = [name for name, verdict in verdicts.items() if _needs_more(verdict, cues[name])]
    read(doubtful, slice(_FIRST_CONTEXTS, None))
    verdicts |= {name: np.mean(readings[name], axis=0) for name in doubtful}
    verdicts |= {name: np.array([label == gender for label in LABELS], dtype=float) for name, gender in titled.items()}
    people = {name for name, (other, _, _) in verdicts.items() if cues[name].is_person or other < 0.5}
    # Where the Miller speaks, the Jolly Miller is no inn.
    epithets = {name for name in people if cues[name].is_person and cues[name].is_epithet}
    people |= {name for name in verdicts if cues[name].is_epithet and name.rpartition(" ")[2] in epithets}
    return {
        name: Person(candidates[name], cues[name], float(female / (female + male)))
        for name, (_, female, male) in verdicts.items()
        if name in people or name in certain
    }


def _needs_more(verdict: np.ndarray, cues: NameCues) -> bool:
    is_settled_by_cues = cues.is_person and cues.pronouns.total() >= _ENOUGH_PRONOUNS
    return not is_settled_by_cues and bool(verdict.max() < _SURE or cues.mentions > _FREQUENT)


def _worth_judging(candidates: Candidates) -> list[str]:
    """Without the names used once that share no word with another: they could never be cast."""
    uses: Counter[str] = Counter()
    for name, spans in candidates.items():
        uses.update(dict.fromkeys(parse_name(name).words, len(spans)))
    return [
        name
        for name, spans in candidates.items()
        if len(spans) > 1 or any(uses[word] > 1 for word in parse_name(name).words)
    ]
