"""Score an exported model on books that it did not learn from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

from castlist.models.classifier import Classifier
from castlist.training.examples import Example


@dataclass(frozen=True)
class Score:
    """How well the model tells its first label ("other", "unrelated") from the rest."""

    what: str
    size: int
    positives: float
    precision: float
    recall: float
    f1: float
    auc: float


def score(what: str, model: Classifier, labels: Sequence[str], examples: Sequence[Example]) -> list[Score]:
    """By passage, and by name or pair with its passages averaged. Empty without both kinds of example."""
    truths = [labels[0] not in example.labels for example in examples]
    if len(set(truths)) < 2:
        return []
    probabilities = 1 - model.probabilities([example.passage for example in examples])[:, 0]
    groups: dict[tuple[str, str, bool], list[float]] = defaultdict(list)
    for example, truth, probability in zip(examples, truths, probabilities, strict=True):
        groups[example.book, example.group, truth].append(probability)
    means = np.array([np.mean(group) for group in groups.values()])
    return [
        measure_probabilities(f"{what}, each passage", truths, probabilities),
        measure_probabilities(f"{what}, passages averaged", [truth for *_, truth in groups], means),
    ]


def measure_probabilities(what: str, truths: Sequence[bool], probabilities: np.ndarray) -> Score:
    precision, recall, f1, _ = precision_recall_fscore_support(
        truths, probabilities >= 0.5, average="binary", zero_division=0
    )
    return Score(what, len(truths), float(np.mean(truths)), precision, recall, f1, roc_auc_score(truths, probabilities))
