"""How two names stand towards each other in the text: side by side, or only in the same scenes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from castlist.doc.book import Book
from castlist.doc.spans import Integers, Spans
from castlist.people.identity.aliases import Alias

_SCENE = 1500  # characters
_EXCHANGE = 500
_JOINED_BY = (" and ", " or ", " nor ", ", and ", " with ", " to ")


@dataclass(frozen=True)
class _Uses:
    spans: Spans
    narrated: Integers  # where the narrator, and no speaker, uses the name
    utterances: Integers  # one number for each sentence and voice


class Proximity:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._uses = cache(self._find_uses)
        self.side_by_side = cache(self._side_by_side)

    def _find_uses(self, alias: Alias) -> _Uses:
        spans = Spans.over(alias.spans)
        voices = self._book.quotations.locate(spans.starts)
        sentences = self._book.sentences.locate(spans.starts)
        return _Uses(spans, spans.starts[voices < 0], np.unique(2 * sentences + (voices < 0)))

    def _side_by_side(self, a: Alias, b: Alias) -> bool:
        """Whether one voice uses both in one sentence too often for them to mean one person."""
        first, second = self._uses(a), self._uses(b)
        shared = len(np.intersect1d(first.utterances, second.utterances, assume_unique=True))
        if not shared:
            return False
        shared += 2 * (self._joined(first.spans, second.spans) + self._joined(second.spans, first.spans))
        return shared >= 2 + 0.05 * min(a.count, b.count)

    def _joined(self, first: Spans, second: Spans) -> int:
        following = np.append(second.starts, -1)[np.searchsorted(second.starts, first.ends)]
        close = (following > first.ends) & (following - first.ends <= max(map(len, _JOINED_BY)))
        pairs = zip(first.ends[close], following[close], strict=True)
        return sum(self._book.plain[end:start] in _JOINED_BY for end, start in pairs)

    def narrated(self, aliases: Sequence[Alias]) -> int:
        return sum(len(self._uses(alias).narrated) for alias in aliases)

    def narrated_together(self, some: Sequence[Alias], others: Sequence[Alias]) -> bool:
        """Whether the narrator, who keeps to one name for a person within a scene, goes between them."""
        few, many = sorted((_merged([self._uses(a).narrated for a in side]) for side in (some, others)), key=len)
        return bool(np.count_nonzero(gaps(few, many) < _EXCHANGE) >= 2 + 0.15 * len(few))

    def share_scenes(self, some: Sequence[Alias], others: Sequence[Alias]) -> bool:
        """Whether the rarer name mostly turns up where the other does, as a second name for one person must."""
        few, many = sorted((_merged([self._uses(a).spans.starts for a in s]) for s in (some, others)), key=len)
        return bool(np.mean(gaps(few, many) < _SCENE) >= 0.5)


def _merged(offsets: Sequence[Integers]) -> Integers:
    return np.sort(np.concatenate([np.zeros(0, dtype=np.int64), *offsets]))


def gaps(offsets: Integers, others: Integers) -> np.ndarray:
    """From each offset to the nearest of the others, which are in order."""
    padded = np.concatenate([[-np.inf], others, [np.inf]])
    after = np.searchsorted(padded, offsets)
    nearest: np.ndarray = np.minimum(padded[after] - offsets, offsets - padded[after - 1])
    return nearest
