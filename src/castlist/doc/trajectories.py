"""How the leading characters move through the book."""

from dataclasses import dataclass
from typing import Literal

from castlist.doc.spans import Span

Point = tuple[float, float]
Curve = tuple[float | None, ...]  # a value for each slice; None where somebody is not mentioned
Signal = Literal["similarity", "interaction", "tone", "exchange"]


@dataclass(frozen=True)
class Slice(Span):
    label: str


@dataclass(frozen=True)
class CharacterPath:
    character: str
    mentions: tuple[int, ...]  # in each slice
    points: tuple[Point | None, ...]  # by t-SNE; None where the character is not mentioned
    positions: tuple[Point | None, ...]  # by classical scaling, which keeps the distances as far as a plane can


@dataclass(frozen=True)
class Distance:
    a: str
    b: str
    cosine: Curve
    margin: Curve  # half the width of the 95% band; None throughout with the paper's method


@dataclass(frozen=True)
class TurningPoint:
    """From `start` on, a signal of the pair is at another level, or the two have exchanged their parts."""

    a: str
    b: str
    signal: Signal
    start: int
    chapter: int
    before: float
    after: float
    p_value: float
    passages: tuple[Span, ...]  # from before and from after


@dataclass(frozen=True)
class Trajectories:
    slices: tuple[Slice, ...]
    paths: tuple[CharacterPath, ...]
    distances: tuple[Distance, ...]
    spread_shown: float = 1.0  # the share of the vectors' variance that `positions` hold
