"""A model that scores chosen places in a passage."""

from collections.abc import Sequence
from typing import Protocol

from castlist.models.cache import Logits
from castlist.models.encoder import Encoder


class Pointer(Protocol):
    def scores(self, passages: Sequence[str], points: Sequence[Sequence[int]]) -> list[Logits]:
        """For each passage, a row for each of its points (offsets in it) and a column for each label."""


class OnnxPointer(Encoder):
    def scores(self, passages: Sequence[str], points: Sequence[Sequence[int]]) -> list[Logits]:
        return [row.reshape(-1, len(self.labels)) for row in self._read(passages, points)]
