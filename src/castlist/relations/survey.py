"""Gather all that a book says of its pairs."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from castlist.book.model import Book
from castlist.cast.model import Cast
from castlist.models.pointer import Pointer
from castlist.relations.company import Company
from castlist.relations.cues import Cue, find_cues
from castlist.relations.reading import read_cues, worth_reading
from castlist.relations.references import References
from castlist.relations.statements import Statement, find_statements
from castlist.speech.model import Quote


@dataclass(frozen=True, eq=False)
class Survey:
    book: Book
    cast: Cast
    references: References
    company: Company
    cues: Sequence[Cue]
    statements: Sequence[Statement]
    read: Container[int] = ()  # where the cues start that the tie model has read


def survey_book(book: Book, cast: Cast, quotes: Sequence[Quote]) -> Survey:
    """By the wording alone."""
    references = References(book, cast, quotes)
    cues = list(find_cues(book, references))
    statements = [each for cue in cues for each in find_statements(book, references, cue)]
    return Survey(book, cast, references, Company(book, references), cues, statements)


def with_readings(survey: Survey, model: Pointer) -> Survey:
    """And with what the tie model makes of the most promising cues."""
    chosen = worth_reading(survey.book, survey.references, survey.cues)
    statements = [*survey.statements, *read_cues(survey.book, survey.references, chosen, model)]
    return replace(survey, statements=statements, read={cue.start for cue in chosen})
