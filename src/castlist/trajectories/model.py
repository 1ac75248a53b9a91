"""How the leading characters move through the book."""

from dataclasses import dataclass

from castlist.spans import Span


@dataclass(frozen=True)
class Slice(Span):
    label: str


@dataclass(frozen=True)
class CharacterPath:
    character: str
    mentions: tuple[int, ...]  # in each slice
    points: tuple[tuple[float, float] | None, ...]  # t-SNE; None where the character is not named


@dataclass(frozen=True)
class Distance:
    a: str
    b: str
    cosine: tuple[float | None, ...]  # in each slice; None where either is not named


@dataclass(frozen=True)
class Trajectories:
    slices: tuple[Slice, ...]
    paths: tuple[CharacterPath, ...]
    distances: tuple[Distance, ...]
