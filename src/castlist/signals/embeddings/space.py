"""Any word's vector in each slice, against the frozen compass."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from castlist.doc.spans import Integers, Span, Spans
from castlist.settings import Settings
from castlist.signals.embeddings.compass import Compass, Matrix
from castlist.signals.embeddings.corpus import Corpus

WINDOW = 8
_STEPS = np.r_[-WINDOW:0, 1 : WINDOW + 1]
_COMMON = 2e-4  # Context words that are more frequent than this count for less.
# The compass's strong directions are the same for every seed, and its weak ones are not. Evening them out by this
# power of their variance, where a half would make all equal, hears the weak ones without their noise.
_EVENING = 0.25


def unit(vectors: Matrix) -> Matrix:
    scaled: Matrix = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def distances(vectors: Matrix) -> Matrix:
    """Slice x word x word, by cosine."""
    table: Matrix = np.clip(1 - unit(vectors) @ unit(vectors).transpose(0, 2, 1), 0, 2)
    return table


class Space(ABC):
    def __init__(self, corpus: Corpus, compass: Compass, slices: Sequence[Span], settings: Settings) -> None:
        self.corpus, self.compass, self.slices, self.settings = corpus, compass, slices, settings
        self.homes = Spans.over(slices).locate(corpus.offsets)
        self.frequencies = np.bincount(corpus.words, minlength=len(corpus.vocabulary))
        self._weights = np.minimum(1, np.sqrt(_COMMON * len(corpus.words) / np.maximum(self.frequencies, 1)))

    def counts(self, words: Sequence[int]) -> Integers:
        """Slice x word."""
        cells = self._cells(words)[1]
        return np.bincount(cells, minlength=len(self.slices) * len(words)).reshape(len(self.slices), len(words))

    def window(self, places: Integers) -> tuple[Integers, NDArray[np.bool_]]:
        """For each place in the corpus, the places near it; and which of them hold another word of its paragraph."""
        words, paragraphs = self.corpus.words, self.corpus.paragraphs
        wanted = places[:, None] + _STEPS
        around = wanted.clip(0, len(words) - 1)
        counts = (
            (around == wanted)
            & (paragraphs[around] == paragraphs[places, None])
            & (words[around] != words[places, None])
        )
        return around, counts

    def neighbours(self, places: Integers) -> sparse.csr_array:
        """Place x word, for the words in each place's window. Near and rare ones count most."""
        around, counts = self.window(places)
        words = self.corpus.words[around]
        weights = (counts * self._weights[words] * (1 - (abs(_STEPS) - 1) / WINDOW)).astype(np.float32)
        rows = np.arange(len(places) + 1) * len(_STEPS)
        return sparse.csr_array((weights.ravel(), words.ravel(), rows), (len(places), len(self._weights)))

    @cached_property
    def contexts(self) -> Matrix:
        """The compass around its mean, and on its own axes, which are partly evened out."""
        shares = self.frequencies * self._weights / max(float(np.sum(self.frequencies * self._weights)), 1e-9)
        centred = self.compass.contexts - shares @ self.compass.contexts
        variances, axes = np.linalg.eigh((centred.T * shares) @ centred)
        evened: Matrix = centred @ axes / np.maximum(variances / max(variances[-1], 1e-30), 1e-6) ** _EVENING
        return evened.astype(np.float32)

    def _cells(self, words: Sequence[int]) -> tuple[Integers, Integers]:
        """Where the words stand in the corpus, and for each place its cell in a table of slice x word."""
        columns = np.full(len(self._weights), -1)
        columns[list(words)] = np.arange(len(words))
        places = np.flatnonzero(columns[self.corpus.words] >= 0)
        return places, self.homes[places] * len(words) + columns[self.corpus.words[places]]

    @abstractmethod
    def vectors(self, words: Sequence[int]) -> Matrix:
        """Slice x word x dimension."""

    @abstractmethod
    def whole(self) -> Matrix:
        """Word x dimension, for the whole text."""

    def apart(self, words: Sequence[int]) -> Matrix:
        """As `vectors`, but as far as can be with no slice leaning on another."""
        return self.vectors(words)

    def margins(self, words: Sequence[int]) -> Matrix | None:
        """Half the width of each distance's 95% band, if the method gives one."""
        return None
