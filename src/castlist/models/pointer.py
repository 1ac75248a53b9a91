"""A model that scores chosen places in a passage."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding

from castlist.models.classifier import house_style
from castlist.models.encoder import Encoder


class Pointer(Protocol):
    def scores(self, passages: Sequence[str], points: Sequence[Sequence[int]]) -> list[NDArray[np.float32]]:
        """For each passage, a row for each of its points (offsets in it) and a column for each label."""


def pieces_at(encoding: Encoding, points: Sequence[int]) -> list[int]:
    """A point that was cut off the end falls on the first piece, which stands for the whole passage."""
    return [encoding.char_to_token(point) or 0 for point in points]


class OnnxPointer(Encoder):
    def scores(self, passages: Sequence[str], points: Sequence[Sequence[int]]) -> list[NDArray[np.float32]]:
        encodings = self._tokenizer.encode_batch(list(map(house_style, passages)))
        found = {
            index: table[pieces_at(encodings[index], points[index])]
            for batch, tables in self._logits([encoding.ids for encoding in encodings])
            for index, table in zip(batch, tables, strict=True)
        }
        return [found[index] for index in range(len(passages))]
