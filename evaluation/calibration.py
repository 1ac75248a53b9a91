"""Whether a confidence means what it says."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from evaluation.measures import mean

SURE = 0.8
_EDGES = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0)


@dataclass(frozen=True)
class Answer:
    """What castlist says at one labelled place."""

    entry: str | None
    is_right: bool
    confidence: float | None = None


@dataclass(frozen=True)
class Band:
    """The answers with a confidence from `low` up to, but not at, `high`. The last band includes 1."""

    low: float
    high: float
    number: int
    mean_confidence: float
    share_right: float


def judge(entry: str | None, true_entry: str | None, confidence: float | None) -> Answer:
    """Unknown is wrong, and its confidence counts for nothing."""
    if entry is None:
        return Answer(None, is_right=False)
    return Answer(entry, entry == true_entry, confidence)


def reliability(answers: Sequence[Answer]) -> list[Band]:
    """The bands that hold an answer."""
    rated = [(each.confidence, each.is_right) for each in answers if each.confidence is not None]
    bands = []
    for low, high in itertools.pairwise(_EDGES):
        inside = [(value, is_right) for value, is_right in rated if low <= value < high or value == high == 1]
        if inside:
            confidences, hits = zip(*inside, strict=True)
            bands.append(Band(low, high, len(inside), mean(confidences), mean(hits)))
    return bands


def sure_figures(measure: str, answers: Sequence[Answer]) -> dict[str, float]:
    """How many of the sure answers are right, and how many places have one."""
    hits = [each.is_right for each in answers if (each.confidence or 0) >= SURE]
    return {f"sure_{measure}_precision": mean(hits), f"sure_{measure}_share": len(hits) / len(answers)}
