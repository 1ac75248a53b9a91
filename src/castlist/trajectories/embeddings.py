"""The two steps of temporal embedding: train the compass, then each slice against it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from castlist.settings import Initialisation
from castlist.spans import Span
from castlist.trajectories.corpus import Corpus
from castlist.trajectories.kernel import NOISE_BITS, Ids, Matrix, train

DIMENSIONS = 96  # a multiple of the processor's vector width
WINDOW = 5
NEGATIVES = 5
EPOCHS = 5
RATE = 0.025
SUBSAMPLING = 1e-3
_FEWEST_WORDS_SEEN = 400_000  # A short text needs more epochs, or all its vectors point one way.
_MOST_EPOCHS = 50


@dataclass(frozen=True, eq=False)
class Compass:
    vectors: Matrix  # W, for the whole text
    contexts: Matrix  # W', which every slice shares
    keep_chance: NDArray[np.float32]
    noise: Ids
    seed: int


def train_compass(corpus: Corpus, seed: int) -> Compass:
    shape = (len(corpus.vocabulary), DIMENSIONS)
    vectors = (np.random.default_rng(seed).uniform(-1, 1, shape) / DIMENSIONS).astype(np.float32)
    compass = compass_of(corpus, vectors, np.zeros(shape, dtype=np.float32), seed)
    if len(corpus.words):
        every_row = np.arange(shape[0], dtype=np.int32)
        _train(compass, vectors, corpus, slice(None), every_row, compass_epochs(corpus), step=0)
    return compass


def compass_of(corpus: Corpus, vectors: Matrix, contexts: Matrix, seed: int) -> Compass:
    """The two matrices, with the tables that training draws from."""
    counts = np.bincount(corpus.words, minlength=len(vectors))
    rarity = SUBSAMPLING * len(corpus.words) / np.maximum(counts, 1)
    keep_chance = np.minimum(1, np.sqrt(rarity) + rarity).astype(np.float32)
    keep_chance[: corpus.characters] = 1  # They are what is being measured, however frequent.
    shares = np.cumsum(counts**0.75) / np.sum(counts**0.75)
    noise = np.searchsorted(shares, (np.arange(2**NOISE_BITS) + 0.5) / 2**NOISE_BITS).astype(np.int32)
    return Compass(vectors, contexts, keep_chance, noise, seed)


def compass_epochs(corpus: Corpus) -> int:
    return min(max(EPOCHS, _FEWEST_WORDS_SEEN // len(corpus.words)), _MOST_EPOCHS)


def train_slices(
    corpus: Corpus, compass: Compass, slices: Sequence[Span], words: Sequence[int], start: Initialisation
) -> Matrix:
    """The words' vectors, as slice x word x dimension.

    With the contexts frozen no word's vector depends on another's, so only these words are trained.
    """
    rows = np.full(len(corpus.vocabulary), -1, dtype=np.int32)
    rows[list(words)] = np.arange(len(words))
    trained = np.empty((len(slices), len(words), DIMENSIONS), dtype=np.float32)
    for index, span in enumerate(slices):
        is_carried = index > 0 and start == Initialisation.DYNAMIC
        trained[index] = trained[index - 1] if is_carried else compass.vectors[list(words)]
        part = slice(*np.searchsorted(corpus.offsets, [span.start, span.end]))
        _train(compass, trained[index], corpus, part, rows, EPOCHS, step=index + 1)
    return trained


def _train(compass: Compass, vectors: Matrix, corpus: Corpus, part: slice, rows: Ids, epochs: int, step: int) -> None:
    """Step 0 is the compass, and the only one that moves the contexts."""
    train(
        vectors,
        compass.contexts,
        step == 0,
        corpus.words[part],
        corpus.paragraphs[part],
        compass.keep_chance,
        compass.noise,
        rows,
        WINDOW,
        NEGATIVES,
        epochs,
        RATE,
        np.uint64(compass.seed << 32 | step),
    )
