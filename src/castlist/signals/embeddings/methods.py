"""The two ways to a slice's vectors: solved for, or trained as in the paper."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from castlist.doc.spans import Span
from castlist.settings import Initialisation, Method, Settings
from castlist.signals.embeddings.compass import Compass, Matrix
from castlist.signals.embeddings.corpus import Corpus
from castlist.signals.embeddings.space import WINDOW, Space, distances, unit
from castlist.signals.embeddings.trainer import train_slices

_PULL_TO_LAST, _PULL_TO_USUAL = 8, 3  # as much as this many mentions in the slice
_RESAMPLES = 24


class TrainedSpace(Space):
    def vectors(self, words: Sequence[int]) -> Matrix:
        return train_slices(self.corpus, self.compass, self.slices, words, self.settings.initialisation)

    def whole(self) -> Matrix:
        return self.compass.vectors


class SolvedSpace(Space):
    """A slice's vector is the point nearest, by least squares, to the compass vectors of the words around the word
    there, to its vector in the slice before, and to its vector for the whole text. That point is their weighted mean.
    """

    def vectors(self, words: Sequence[int]) -> Matrix:
        return self._solve(*self._sums(words), self._pull)

    def whole(self) -> Matrix:
        table = np.zeros_like(self.compass.contexts)
        for places in np.array_split(np.arange(len(self.corpus.words)), len(self.corpus.words) // 100_000 + 1):
            table += (_gather(self.corpus.words[places], len(table)) @ self.neighbours(places)) @ self.contexts
        return unit(table)

    def apart(self, words: Sequence[int]) -> Matrix:
        return self._solve(*self._sums(words), 0)

    def margins(self, words: Sequence[int]) -> Matrix:
        """From solving again with the paragraphs weighted at random."""
        places, cells = self._cells(words)
        around, rng = self.neighbours(places), np.random.default_rng(self.settings.seed)
        points, paragraphs = np.column_stack([around @ self.contexts, around.sum(axis=1)]), self.corpus.paragraphs
        moments = np.zeros((2, len(self.slices), len(words), len(words)), dtype=np.float32)
        for _ in range(_RESAMPLES):
            weights = rng.exponential(size=paragraphs[-1] + 1)[paragraphs[places]]
            sums = (_gather(cells, len(self.slices) * len(words), weights) @ points).reshape(
                len(self.slices), len(words), -1
            )
            table = distances(self._solve(sums[..., :-1], sums[..., -1:], self._pull))
            moments += np.stack([table, table**2]) / _RESAMPLES
        margins: Matrix = 1.96 * np.sqrt((moments[1] - moments[0] ** 2).clip(0))
        return margins

    @property
    def _pull(self) -> int:
        return _PULL_TO_LAST if self.settings.initialisation == Initialisation.DYNAMIC else 0

    @cached_property
    def _mention(self) -> float:
        """The weight of one mention's neighbours."""
        return WINDOW * float(np.average(self._weights, weights=self.frequencies))

    def _sums(self, words: Sequence[int]) -> tuple[Matrix, Matrix]:
        places, cells = self._cells(words)
        around = _gather(cells, len(self.slices) * len(words)) @ self.neighbours(places)
        shape = len(self.slices), len(words), -1
        return (around @ self.contexts).reshape(shape), around.sum(axis=1).reshape(shape)

    def _solve(self, sums: Matrix, masses: Matrix, pull: int) -> Matrix:
        usual = last = sums.sum(axis=0) / np.maximum(masses.sum(axis=0), 1e-9)
        to_last, to_usual, solved = pull * self._mention, _PULL_TO_USUAL * self._mention, np.empty_like(sums)
        for index in range(len(sums)):
            last = solved[index] = (sums[index] + to_last * last + to_usual * usual) / (
                masses[index] + to_last + to_usual
            )
        return solved


def _gather(cells: np.ndarray, size: int, weights: np.ndarray | None = None) -> sparse.csr_array:
    """The matrix that sums rows into their cells."""
    values = np.ones(len(cells), dtype=np.float32) if weights is None else weights.astype(np.float32)
    return sparse.csr_array((values, (cells, np.arange(len(cells)))), (size, len(cells)))


def space_of(corpus: Corpus, compass: Compass, slices: Sequence[Span], settings: Settings) -> Space:
    return (TrainedSpace if settings.method == Method.PAPER else SolvedSpace)(corpus, compass, slices, settings)
