"""Load and run a model folder that `castlist train` exported."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Tokenizer

from castlist.models.cache import LogitCache, Logits
from castlist.models.manifest import read_manifest, unloadable
from castlist.models.sessions import open_session
from castlist.models.shared import SharedModel

WEIGHTS, TOKENIZER = "model.onnx", "tokenizer.json"
_SINGLE_QUOTE = re.compile(r"(?<![\w»])'|'(?!\w)")


def house_style(passage: str) -> str:
    """The passage as models see it, in training and in use: every quotation mark is a double one."""
    return _SINGLE_QUOTE.sub('"', passage)


def pieces_at(encoding: Encoding, points: Sequence[int]) -> list[int]:
    """A point that was cut off the end falls on the first piece, which stands for the whole passage."""
    return [encoding.char_to_token(point) or 0 for point in points]


class Encoder(SharedModel):
    def __init__(self, folder: Path, labels: Sequence[str] | None = None) -> None:
        super().__init__()
        self.manifest = read_manifest(folder, labels)
        self.fingerprint: str = self.manifest["sha256"]
        self.labels: tuple[str, ...] = tuple(self.manifest["labels"])
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        except Exception as error:  # It raises bare exceptions for a damaged file.
            raise unloadable(folder) from error
        self._session = open_session(folder / WEIGHTS)

    def _read(self, passages: Sequence[str], points: Sequence[Sequence[int]] | None = None) -> list[Logits]:
        """Each passage's scores, or those at its points, in one row.

        Passages go in one by one. The int8 model scales a batch as a whole, so their company would change the answers.
        """
        styled = list(map(house_style, passages))

        def read(index: int) -> Logits:
            encoding = self._tokenizer.encode(styled[index])
            ids = np.array([encoding.ids], dtype=np.int64)
            logits: Logits = self._session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0][0]
            return logits if points is None else logits[pieces_at(encoding, points[index])]

        def read_all(indexes: Sequence[int]) -> Iterator[Logits]:
            with ThreadPoolExecutor(self._threads) as pool:
                yield from pool.map(read, indexes)

        questions = (f"{self.fingerprint} {points and points[index]} {each}" for index, each in enumerate(styled))
        return (self._cache or LogitCache()).fetch(questions, read_all)
