"""The tasks, each with the books that it reads and the function that scores their results."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from evaluation.corpus import Corpus
from evaluation.scorecard import Scorecard
from evaluation.tasks import cast, chapters, family, interaction, massey, people, speakers


class Task(StrEnum):
    CHAPTERS = "chapters"
    CAST = "cast"
    SPEAKERS = "speakers"
    INTERACTION = "interaction"
    FAMILY = "family"
    MASSEY = "massey"
    DEV = "dev"
    CHECK = "check"


@dataclass(frozen=True)
class Scorer:
    books: Callable[[Corpus], Iterable[str]]
    score: Callable[[Corpus], Scorecard]


SCORERS = {
    Task.CHAPTERS: Scorer(chapters.books, chapters.score),
    Task.CAST: Scorer(Corpus.pdnc_books, cast.score),
    Task.SPEAKERS: Scorer(Corpus.pdnc_books, speakers.score),
    Task.INTERACTION: Scorer(Corpus.pdnc_books, interaction.score),
    Task.FAMILY: Scorer(family.books, family.score),
    Task.MASSEY: Scorer(massey.books, massey.score),
    Task.DEV: Scorer(people.DEV.books, people.DEV.score),
    Task.CHECK: Scorer(people.CHECK.books, people.CHECK.score),
}
