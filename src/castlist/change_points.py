"""Where a series shifts its level by more than its own noise explains."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Series = NDArray[np.float64]

SIGNIFICANCE = 0.01
SHUFFLES = 599
_SHORTEST_STRETCH = 2  # values


@dataclass(frozen=True)
class Change:
    at: int  # the first index of the new level
    before: float
    after: float
    p_value: float


def find_changes(values: Series, weights: Series) -> list[Change]:
    """In order. A weight of zero is a gap. The noise is measured by shuffling the series."""
    return sorted(_split(values, weights, np.flatnonzero(weights > 0)), key=lambda change: change.at)


@lru_cache(maxsize=70)
def _orders(count: int) -> NDArray[np.int64]:
    """The true order, then the shuffled ones. The draws are fixed, so that the answer depends on the series alone."""
    places = np.arange(count)
    return np.vstack([places, np.random.default_rng(0).permuted(np.tile(places, (SHUFFLES, 1)), axis=1)])


def _split(values: Series, weights: Series, known: NDArray[np.int64]) -> Iterator[Change]:
    if len(known) < 2 * _SHORTEST_STRETCH or np.ptp(values[known]) == 0:
        return
    orders = known[_orders(len(known))]
    own, cuts = weights[orders], slice(_SHORTEST_STRETCH - 1, -_SHORTEST_STRETCH)
    total, mean = own[0].sum(), np.average(values[known], weights=own[0])
    early, excess = own.cumsum(axis=1)[:, cuts], (own * (values[orders] - mean)).cumsum(axis=1)[:, cuts]
    gains = excess**2 / (early * (total - early))
    if (p_value := float(np.mean(gains.max(axis=1) >= gains[0].max() * (1 - 1e-9)))) <= SIGNIFICANCE:
        sides = np.split(known, [int(gains[0].argmax()) + _SHORTEST_STRETCH])
        before, after = (float(np.average(values[side], weights=weights[side])) for side in sides)
        yield Change(int(sides[1][0]), before, after, p_value)
        for side in sides:
            yield from _split(values, weights, side)
