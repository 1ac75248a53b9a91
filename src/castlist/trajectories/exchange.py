"""Where two characters exchange their parts: from then on, what set a apart from b sets b apart from a.

This reads the words themselves. The compass has learnt each name's contexts from the whole book, both sides of
the exchange, and so hides it.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from castlist.changes import SHUFFLES, Change, Series
from castlist.spans import Integers
from castlist.trajectories.space import Space

# Two real characters differ in the same way all along, which is much further from an exchange than random signs
# are. So a lenient level raises few false alarms; docs/measurements.md has the rates.
_LEVEL = 0.3
_FEWEST_IN_A_PART = 10  # mentions of each on both sides: one who only comes or goes exchanges nothing


class Parts:
    """For each of the leading characters, slice x word tables of their surroundings, each of another reach."""

    def __init__(self, space: Space, tracked: int) -> None:
        self._counts = space.counts(range(tracked)).astype(np.float64)
        self._tables = [list(_surroundings(space, who)) for who in range(tracked)]

    def exchange(self, a: int, b: int) -> Iterator[Change]:
        counts = self._counts[:, [a, b]]
        around, beside, close, near, scene = (
            _without(np.stack([own.toarray() for own in both], axis=1), a, b)
            for both in zip(self._tables[a], self._tables[b], strict=True)
        )
        shares = np.sqrt(scene / (scene.sum(axis=(1, 2), keepdims=True) + 8))
        products = (
            2 * _products(_surplus(around, 1e-3, 35))
            + _products(_surplus(beside, 3e-3, 24))
            + _products(_surplus(close, 2e-2, 10))
            + _products(_surplus(near, 2e-2, 30))
            + _products(shares)
            + 1.5 * _products((counts / np.sqrt(counts.sum(axis=1, keepdims=True) + 10))[..., None])
        )
        if len(products) < 4 or (across := _across(products, np.ones((1, len(products))))[0]).min() >= 0:
            return
        last = int(across.argmin())
        chance = _across(products, np.random.default_rng(0).choice([-1.0, 1.0], (SHUFFLES, len(products)))).min(axis=1)
        p_value = (1 + int(np.count_nonzero(chance <= across[last]))) / (1 + SHUFFLES)
        fewest = min(*counts[: last + 1].sum(axis=0), *counts[last + 1 :].sum(axis=0))
        if p_value <= _LEVEL and fewest >= _FEWEST_IN_A_PART:
            yield Change(last + 1, 1.0, -1.0, p_value)


def _surroundings(space: Space, who: int) -> Iterator[sparse.csr_array]:
    """The words around; the word before and the word after; and the characters close by, near, and in the scene."""
    words, size = space.corpus.words, len(space.frequencies)
    places = np.flatnonzero(words == who)

    def table(columns: Integers, weights: Series | float, width: int) -> sparse.csr_array:
        rows = np.broadcast_to(space.homes[places, None], columns.shape).ravel()
        values = np.broadcast_to(weights, columns.shape).ravel().astype(np.float32)
        return sparse.csr_array((values, (rows, columns.ravel())), (len(space.slices), width))

    yield table(np.arange(len(places))[:, None], 1.0, len(places)) @ space.neighbours(places)
    beside = words[np.add.outer(places, [-1, 1]).clip(0, len(words) - 1)].astype(np.int64)
    yield table(beside + size * ((beside >= space.corpus.characters) & np.array([False, True])), 1.0, 2 * size)
    others = np.flatnonzero((words < space.corpus.characters) & (words != who))
    for count, fading in ((2, 15), (6, 60), (6, np.inf)):
        near = others[(np.searchsorted(others, places)[:, None] + np.arange(-count, count)).clip(0, len(others) - 1)]
        yield table(
            words[near].astype(np.int64), np.exp(-abs(near - places[:, None]) / fading), space.corpus.characters
        )


def _without(both: Series, a: int, b: int) -> Series:
    """Each one's name stands near the other's all along, which says nothing of their parts."""
    both[..., [a, b]] = 0
    return both[..., both.any(axis=(0, 1))]


def _surplus(both: Series, rarest: float, fewest: float) -> Series:
    """Slice x the two x word: the counts less what the two have in common, scaled by their noise."""
    totals, usual = both.sum(axis=2, keepdims=True), both.sum(axis=(0, 1)) / max(both.sum(), 1e-9)
    surplus: Series = (both - totals * usual) / np.sqrt(usual + rarest) / (totals + fewest) ** 0.65
    return surplus


def _products(both: Series) -> Series:
    """Slice x slice: how far the two differ in the same way in both, on a scale of its own."""
    contrast = both[:, 0] - both[:, 1]
    products = (contrast @ contrast.T).astype(np.float64)
    np.fill_diagonal(products, 0)
    scaled: Series = products / (np.sqrt(np.mean(products**2)) + 1e-12)
    return scaled


def _across(products: Series, signs: Series) -> Series:
    """For each row of signs and each cut, the sum of the products between slices on its two sides."""
    sums: Series = (signs * (signs @ (np.tril(products) - np.triu(products)))).cumsum(axis=1)[:, :-1]
    return sums
