"""The whole text's vectors, with the tables that training draws from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from castlist.signals.embeddings.corpus import Corpus

Matrix = NDArray[np.float32]
Ids = NDArray[np.int32]

NOISE_BITS = 18  # compiled into the kernel, whose cache notices only a change to kernel.py
SUBSAMPLING = 1e-3


@dataclass(frozen=True, eq=False)
class Compass:
    vectors: Matrix  # W, for the whole text
    contexts: Matrix  # W', which every slice shares
    keep_probability: NDArray[np.float32]
    noise: Ids
    seed: int


def compass_of(corpus: Corpus, vectors: Matrix, contexts: Matrix, seed: int) -> Compass:
    counts = np.bincount(corpus.words, minlength=len(vectors))
    rarity = SUBSAMPLING * len(corpus.words) / np.maximum(counts, 1)
    keep_probability = np.minimum(1, np.sqrt(rarity) + rarity).astype(np.float32)
    keep_probability[: corpus.characters] = 1  # They are what is being measured, however frequent.
    shares = np.cumsum(counts**0.75) / np.sum(counts**0.75)
    noise = np.searchsorted(shares, (np.arange(2**NOISE_BITS) + 0.5) / 2**NOISE_BITS).astype(np.int32)
    return Compass(vectors, contexts, keep_probability, noise, seed)
