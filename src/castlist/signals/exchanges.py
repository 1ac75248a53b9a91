"""Where two characters exchange their parts: from then on, what set a apart from b sets b apart from a.

This reads the words themselves. The compass has learnt each name's contexts from the whole book, both sides of
the exchange, and so hides it.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from castlist.change_points import SHUFFLES, Change, Series
from castlist.doc.quotes import Quote
from castlist.doc.spans import Integers, Spans
from castlist.signals.embeddings.space import Space

# Two real characters differ in the same way all along, which is much further from an exchange than random signs
# are. So a lenient level raises few false alarms; docs/quality.md has the rates.
_LEVEL = 0.3
_FEWEST_IN_A_PART = 10  # mentions of each on both sides: one who only comes or goes exchanges nothing


class Parts:
    """For each of the leading characters, slice x word tables of what they say and of what surrounds them."""

    def __init__(self, space: Space, ids: Sequence[str], quotes: Sequence[Quote]) -> None:
        self._counts = space.counts(range(len(ids))).astype(np.float64)
        voices = Spans.over(quotes).locate(space.corpus.offsets)
        self._tables = []
        for word, who in enumerate(ids):
            said = np.array([*(quote.speaker == who for quote in quotes), False])[voices]
            cells, shape = (space.homes[said], space.corpus.words[said]), (len(space.slices), len(space.frequencies))
            speech = sparse.csr_array((np.ones(len(cells[0]), dtype=np.float32), cells), shape)
            self._tables.append([speech, *_surroundings(space, word)])

    def likeliest(self, a: int, b: int) -> Change | None:
        """The slice at which an exchange fits best, however badly. The noise is that of random signs."""
        if len(self._counts) < 4:
            return None
        products = self._products(a, b)
        signs = np.vstack([np.ones(len(products)), np.random.default_rng(0).choice([-1, 1], (SHUFFLES, len(products)))])
        lowest = _across(products, signs).min(axis=1)
        return Change(_place(products), 1.0, -1.0, float(np.mean(lowest <= lowest[0])))

    def exchange(self, a: int, b: int) -> list[Change]:
        """The likeliest, if it is clear."""
        if (best := self.likeliest(a, b)) is None or best.p_value > _LEVEL:
            return []
        fewest = min(side.sum(axis=0).min() for side in np.split(self._counts[:, [a, b]], [best.at]))
        return [best] if fewest >= _FEWEST_IN_A_PART else []

    def _products(self, a: int, b: int) -> Series:
        counts = self._counts[:, [a, b], None]
        total = counts.sum(axis=1, keepdims=True) + 10
        speech, around, beside, close, near, scene = (
            _without(np.stack([own.toarray() for own in both], axis=1), a, b)
            for both in zip(self._tables[a], self._tables[b], strict=True)
        )
        words = _surplus(speech, 1e-3, 300), _surplus(around, 1e-3, 35), _surplus(beside, 3e-3, 24)
        company = (
            _surplus(close, 2e-2, 10),
            _surplus(near, 2e-2, 30),
            np.sqrt(scene / (scene.sum(axis=(1, 2), keepdims=True) + 8)),
        )
        presence = counts / total, counts / np.sqrt(total)
        products: Series = np.sum([_products(each) for each in (*company, *presence)], axis=0)
        products += 2 * np.sum([_products(each) for each in words], axis=0)
        return products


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


def _place(products: Series) -> int:
    """The cut across which the slices are most opposed."""
    sizes = np.sqrt(np.sqrt(np.mean(products**2, axis=0)) + 1)  # No one slice may decide alone.
    evened = products / np.outer(sizes, sizes)
    # Slices that lie close are alike for the plot's sake, which would draw the cut to where the plot turns.
    lags = abs(np.arange(len(sizes))[:, None] - np.arange(len(sizes)))
    evened -= 0.5 * (np.bincount(lags.ravel(), evened.ravel()) / np.bincount(lags.ravel()))[lags]
    across = _across(evened, np.ones((1, len(sizes))))[0]
    fits = np.exp((across.min() - across) / (0.05 * np.ptp(across) + 1e-12))
    return 1 + int(np.convolve(fits, [1, 1.2, 1], "same").argmax())  # Of cuts that fit alike, the middle one.


def _across(products: Series, signs: Series) -> Series:
    """For each row of signs and each cut, the sum of the products between slices on its two sides."""
    sums: Series = (signs * (signs @ (np.tril(products) - np.triu(products)))).cumsum(axis=1)[:, :-1]
    return sums
