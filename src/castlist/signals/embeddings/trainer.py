"""The two steps of temporal embedding: train the compass, then each slice against it."""

from collections.abc import Sequence

import numpy as np

from castlist.doc.spans import Span
from castlist.settings import Initialisation
from castlist.signals.embeddings.compass import Compass, Ids, Matrix, compass_of
from castlist.signals.embeddings.corpus import Corpus

DIMENSIONS = 96  # a multiple of the processor's vector width
WINDOW = 5
NEGATIVES = 5
EPOCHS = 5
RATE = 0.025
_FEWEST_WORDS_SEEN = 400_000  # A short text needs more epochs, or all its vectors point one way.
_MOST_EPOCHS = 50


def train_compass(corpus: Corpus, seed: int) -> Compass:
    shape = (len(corpus.vocabulary), DIMENSIONS)
    vectors = (np.random.default_rng(seed).uniform(-1, 1, shape) / DIMENSIONS).astype(np.float32)
    compass = compass_of(corpus, vectors, np.zeros(shape, dtype=np.float32), seed)
    if len(corpus.words):
        every_row = np.arange(shape[0], dtype=np.int32)
        _train(compass, vectors, corpus, slice(None), every_row, compass_epochs(corpus), step=0)
    return compass


def load_kernel() -> None:
    """Importing numba needs the interpreter's lock, which a second thread would have to wait for many times."""
    train_compass(Corpus(("",), 0, np.zeros(1, np.int32), np.zeros(1, np.int64), np.zeros(1, np.int32)), seed=0)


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
    from castlist.signals.embeddings.kernel import train  # numba is slow to import, and saved results seldom need it

    train(
        vectors,
        compass.contexts,
        step == 0,
        corpus.words[part],
        corpus.paragraphs[part],
        compass.keep_probability,
        compass.noise,
        rows,
        WINDOW,
        NEGATIVES,
        epochs,
        RATE,
        np.uint64(compass.seed << 32 | step),
    )
