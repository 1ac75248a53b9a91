"""Trained vectors, apart from the code that trains them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Vectors:
    vocabulary: NDArray[np.str_]
    words: NDArray[np.float32]  # word x dimension: the whole-text vectors
    contexts: NDArray[np.float32]  # word x dimension: the compass
    slices: NDArray[np.float32]  # slice x tracked character x dimension
