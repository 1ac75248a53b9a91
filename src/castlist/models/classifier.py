"""A model that gives a passage one label."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from castlist.models.cache import Logits
from castlist.models.encoder import Encoder


class Classifier(Protocol):
    def probabilities(self, passages: Sequence[str]) -> Logits:
        """A row for each passage, a column for each label."""


def softmax(scores: Logits) -> Logits:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    probabilities: Logits = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


class OnnxClassifier(Encoder):
    def probabilities(self, passages: Sequence[str]) -> Logits:
        return softmax(np.array(self._read(passages), dtype=np.float32).reshape(-1, len(self.labels)))
