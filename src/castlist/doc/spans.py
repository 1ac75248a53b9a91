"""Stretches of a text. Offsets count characters, and the end is excluded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.int64]


@dataclass(frozen=True, order=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Spans:
    """Spans in order and without overlap, held as arrays for look-up in bulk."""

    starts: Integers
    ends: Integers

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, int]]) -> Self:
        table = np.fromiter(chain.from_iterable(pairs), dtype=np.int64).reshape(-1, 2)
        return cls(table[:, 0].copy(), table[:, 1].copy())

    @classmethod
    def over(cls, spans: Iterable[Span]) -> Self:
        return cls.of((span.start, span.end) for span in spans)

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.starts.tolist(), self.ends.tolist(), strict=True)

    def __getitem__(self, index: int) -> Span:
        return Span(int(self.starts[index]), int(self.ends[index]))

    def locate(self, offsets: ArrayLike) -> Integers:
        """For each offset, the index of the span that covers it, or -1."""
        points = np.asarray(offsets, dtype=np.int64)
        index = np.searchsorted(self.starts, points, side="right") - 1
        return np.where(points < self.ends[index], index, -1) if len(self) else np.full_like(points, -1)
