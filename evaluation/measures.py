"""The arithmetic of the figures."""

import bisect
import statistics
from collections.abc import Iterable, Sequence


def ratio(part: float, whole: float) -> float:
    """0 where there is nothing to count."""
    return part / whole if whole else 0.0


def mean(values: Iterable[float]) -> float:
    """Of truth values, the share that is true; 0 of none."""
    listed = list(values)
    return statistics.fmean(listed) if listed else 0.0


def f1(precision: float, recall: float) -> float:
    """The harmonic mean."""
    return ratio(2 * precision * recall, precision + recall)


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    """The rank correlation; 0 if either side never varies."""
    if len(set(first)) < 2 or len(set(second)) < 2:
        return 0.0
    return statistics.correlation(_ranks(first), _ranks(second))


def _ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [(bisect.bisect_left(ordered, value) + bisect.bisect_right(ordered, value)) / 2 for value in values]


def auc(higher: Sequence[float], lower: Sequence[float]) -> float:
    """The probability that one of the first values is above one of the second. A draw counts half."""
    return mean((high > low) + (high == low) / 2 for high in higher for low in lower)
