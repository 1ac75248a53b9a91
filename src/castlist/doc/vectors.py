"""Trained vectors, and the coded text from which any other word's can be had."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Vectors:
    vocabulary: NDArray[np.str_]
    words: NDArray[np.float32]  # word x dimension: skip-gram's W for the whole text
    contexts: NDArray[np.float32]  # word x dimension: the compass
    slices: NDArray[np.float32]  # slice x tracked character x dimension
    text_words: NDArray[np.int32]  # the text, as indexes of the vocabulary
    text_offsets: NDArray[np.int64]
    text_paragraphs: NDArray[np.int32]
