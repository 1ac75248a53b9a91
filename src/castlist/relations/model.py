"""Ties between characters."""

from dataclasses import dataclass

from castlist.spans import Span


@dataclass(frozen=True)
class Evidence(Span):
    score: float  # the model's chance, from this sentence alone, that the pair is of one family


@dataclass(frozen=True)
class Tie:
    category: str
    type: str
    chapters: tuple[int, ...]  # in which there is evidence for it


@dataclass(frozen=True)
class Relation:
    """Read "a is the `type` of b"."""

    a: str
    b: str
    category: str
    type: str
    confidence: float
    evidence: tuple[Evidence, ...]  # the strongest first
    history: tuple[Tie, ...]
    tone: float | None = None
    qualifier: str | None = None
