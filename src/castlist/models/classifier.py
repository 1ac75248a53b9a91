"""A model that gives a passage one label."""

import re
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from castlist.models.encoder import Encoder

_SINGLE_QUOTE = re.compile(r"(?<![\w»])'|'(?!\w)")


class Classifier(Protocol):
    def probabilities(self, passages: Sequence[str]) -> NDArray[np.float32]:
        """A row for each passage, a column for each label."""


def house_style(passage: str) -> str:
    """The passage as models see it, in training and in use: every quotation mark is a double one."""
    return _SINGLE_QUOTE.sub('"', passage)


def softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: NDArray[np.float32] = odds / odds.sum(axis=1, keepdims=True)
    return chances


class OnnxClassifier(Encoder):
    def probabilities(self, passages: Sequence[str]) -> NDArray[np.float32]:
        encoded = [item.ids for item in self._tokenizer.encode_batch_fast(list(map(house_style, passages)))]
        logits = np.zeros((len(encoded), len(self.labels)), dtype=np.float32)
        for batch, rows in self._logits(encoded):
            logits[batch] = rows
        return softmax(logits)
