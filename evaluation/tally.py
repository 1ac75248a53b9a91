"""Hits and misses, gathered over several books."""

from collections import defaultdict
from statistics import fmean

from evaluation.calibration import Answer


class Tally:
    def __init__(self) -> None:
        self.book = ""  # the one that is being scored
        self.misses: list[str] = []
        self.answers: dict[str, list[Answer]] = defaultdict(list)
        self._hits: dict[str, list[bool]] = defaultdict(list)
        self._weights: dict[str, list[float]] = defaultdict(list)

    def add(self, measure: str, is_hit: bool, miss: str = "", weight: float = 1) -> None:
        """Count one case. `miss` describes it, should it be wrong."""
        self._hits[measure].append(is_hit)
        self._weights[measure].append(weight)
        if miss and not is_hit:
            self.misses.append(f"{self.book}: {measure}: {miss}")

    def claim(
        self, measure: str, *, is_true: bool, is_claimed: bool, miss: str, is_exact: bool = True, weight: float = 1
    ) -> None:
        """Count a case towards precision if castlist claims it, and towards recall if the labels do."""
        is_hit = is_true and is_claimed and is_exact
        if is_claimed:
            self.add(f"{measure}_precision", is_hit, miss, weight)
        if is_true:
            self.add(f"{measure}_recall", is_hit, "" if is_claimed else miss, weight)

    def figures(self) -> dict[str, float]:
        """Each measure's share of hits, and its number of cases unless it is a precision."""
        shares = {measure: fmean(hits, self._weights[measure]) for measure, hits in self._hits.items()}
        return shares | {
            f"{measure}_n": len(hits) for measure, hits in self._hits.items() if "precision" not in measure
        }
