"""Skip-gram with negative sampling: the one training loop, for the compass and for the slices.

Every random draw is a hash of the seed, the epoch and the word's position, not the next number of a
stream. So a word's updates are the same whichever other words are trained, and a run repeats exactly.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from castlist.signals.embeddings.compass import NOISE_BITS, Ids, Matrix
from castlist.signals.embeddings.kernel_cache import enable_caching

_LOWEST_SCORE = np.float32(-20)  # keeps exp() finite
_FINAL_RATE_SHARE = 0.004
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_LOW_BITS = np.uint64(0xFFFFFF)
_NOISE_SHIFT = np.uint64(64 - NOISE_BITS)


@njit(inline="always")
def _mix(state: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@njit(nogil=True, fastmath=True, error_model="numpy")
def train(  # noqa: C901 (one loop nest: splitting it costs speed and compile time)
    vectors: Matrix,
    contexts: Matrix,
    learn_contexts: bool,
    words: Ids,
    paragraphs: Ids,
    keep_probability: NDArray[np.float32],
    noise: Ids,
    rows: Ids,
    window: int,
    negatives: int,
    epochs: int,
    first_rate: float,
    seed: np.uint64,
) -> None:
    """Train `vectors` in place, and `contexts` too if asked. Word `w` has row `rows[w]`; -1 skips it."""
    size = vectors.shape[1]
    step = np.empty(size, dtype=np.float32)
    kept = np.empty(len(words), dtype=np.int64)
    targets = np.empty(negatives + 1, dtype=np.int64)
    errors = np.empty(negatives + 1, dtype=np.float32)
    for epoch in range(epochs):
        stream = _mix(_mix(seed) + np.uint64(epoch + 1) * _GOLDEN)
        count = 0
        for position in range(len(words)):
            draw = _mix(stream + np.uint64(position) * _GOLDEN)
            if (draw & _LOW_BITS) <= keep_probability[words[position]] * _LOW_BITS:
                kept[count] = position
                count += 1
        for centre in range(count):
            position = kept[centre]
            row = rows[words[position]]
            if row < 0:
                continue
            progress = (epoch + position / len(words)) / epochs
            rate = np.float32(first_rate * max(1 - progress, _FINAL_RATE_SHARE))
            state = _mix(stream + np.uint64(position) * _GOLDEN)
            reach = 1 + int(state >> np.uint64(40)) % window
            for other in range(max(0, centre - reach), min(count, centre + reach + 1)):
                if other == centre or paragraphs[kept[other]] != paragraphs[position]:
                    continue
                targets[0] = words[kept[other]]
                for sample in range(1, negatives + 1):
                    state += _GOLDEN
                    targets[sample] = noise[_mix(state) >> _NOISE_SHIFT]
                # All scores first, then all updates: the processor can overlap the independent sums.
                for sample in range(negatives + 1):
                    target, score = targets[sample], np.float32(0)
                    for axis in range(size):
                        score += vectors[row, axis] * contexts[target, axis]
                    errors[sample] = score
                for sample in range(negatives + 1):
                    probability = np.float32(1) / (np.float32(1) + np.exp(-max(errors[sample], _LOWEST_SCORE)))
                    is_miss = sample > 0 and targets[sample] == targets[0]
                    errors[sample] = np.float32(0) if is_miss else (np.float32(sample == 0) - probability) * rate
                step[:] = 0
                for sample in range(negatives + 1):
                    target, error = targets[sample], errors[sample]
                    for axis in range(size):
                        step[axis] += error * contexts[target, axis]
                    if learn_contexts:
                        for axis in range(size):
                            contexts[target, axis] += error * vectors[row, axis]
                for axis in range(size):
                    vectors[row, axis] += step[axis]


enable_caching(train)
