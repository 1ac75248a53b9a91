"""Ties between characters. Each reads "a is the `type` of b"."""

from dataclasses import dataclass
from typing import Literal

from castlist.doc.spans import Span

# A passage says so; it follows from other ties; names and the pair's scenes suggest it; or the reader says so.
Basis = Literal["stated", "derived", "inferred", "correction"]


@dataclass(frozen=True)
class Evidence(Span):
    score: float  # how plainly this passage alone shows the tie, from 0 to 1


@dataclass(frozen=True)
class Claim:
    a: str
    type: str
    b: str


@dataclass(frozen=True)
class Tie(Claim):
    category: str
    confidence: float
    basis: Basis
    chapters: tuple[int, ...]  # in which it holds
    known_from: int  # the first chapter by whose end it holds and the book has shown it
    evidence: tuple[Evidence, ...]  # the strongest first
    follows_from: tuple[Claim, ...] = ()
    qualifier: str | None = None  # step, half or adoptive


@dataclass(frozen=True)
class Relation(Tie):
    """A pair's chief tie, and with it all their ties in the order in which they begin."""

    tone: float | None = None  # from -1, hostile, to 1, warm; None if the two never have to do with each other
    history: tuple[Tie, ...] = ()


@dataclass(frozen=True)
class Finding(Claim):
    confidence: float
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class Contradiction:
    """A passage states a tie that cannot hold together with one that the family has."""

    stated: Finding
    held: Finding


@dataclass(frozen=True)
class Relations:
    relations: tuple[Relation, ...]  # the leading characters' first
    contradictions: tuple[Contradiction, ...] = ()
