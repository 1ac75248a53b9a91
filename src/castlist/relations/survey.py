"""Gather all that a book says of its pairs."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from castlist.doc.book import Book
from castlist.doc.people import Cast
from castlist.doc.quotes import Quote
from castlist.models.pointer import Pointer
from castlist.relations.cues import Cue, find_cues
from castlist.relations.mention_index import MentionIndex
from castlist.relations.pair_sentences import PairSentences
from castlist.relations.statements import Statement, find_statements
from castlist.relations.tie_model import read_cues, worth_reading


@dataclass(frozen=True, eq=False)
class Survey:
    book: Book
    cast: Cast
    mentions: MentionIndex
    company: PairSentences
    cues: Sequence[Cue]
    statements: Sequence[Statement]
    read: Container[int] = ()  # where the cues start that the tie model has read


def survey_book(book: Book, cast: Cast, quotes: Sequence[Quote]) -> Survey:
    """By the wording alone."""
    mentions = MentionIndex(cast, quotes)
    cues = list(find_cues(book, mentions))
    statements = [each for cue in cues for each in find_statements(book, mentions, cue)]
    return Survey(book, cast, mentions, PairSentences(book, mentions), cues, statements)


def with_readings(survey: Survey, model: Pointer) -> Survey:
    """And with what the tie model makes of the most promising cues."""
    chosen = worth_reading(survey.book, survey.mentions, survey.cues)
    statements = [*survey.statements, *read_cues(survey.book, survey.mentions, chosen, model)]
    return replace(survey, statements=statements, read={cue.start for cue in chosen})
