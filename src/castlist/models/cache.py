"""What the models said of each passage, kept so that a rerun reads only the passages that a correction changed."""

import hashlib
import io
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

Logits = NDArray[np.float32]


class LogitCache:
    def __init__(self, earlier: Path | None = None) -> None:
        """A file that is missing or damaged only costs time."""
        self._earlier: dict[int, Logits] = {}
        self._used: dict[int, Logits] = {}
        if earlier is not None:
            with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error), np.load(earlier) as file:
                rows = np.split(file["scores"], file["ends"])[:-1]
                self._earlier = dict(zip(file["keys"].tolist(), rows, strict=True))

    def fetch(self, questions: Iterable[str], ask: Callable[[Sequence[int]], Iterable[Logits]]) -> list[Logits]:
        """Each question's scores in one row. `ask` is given the indexes of those that are new."""
        keys = [int.from_bytes(hashlib.blake2b(each.encode(), digest_size=8).digest()) for each in questions]
        self._used |= {key: self._earlier[key] for key in keys if key in self._earlier}
        new = {key: index for index, key in enumerate(keys) if key not in self._used}
        self._used |= zip(new, map(np.ravel, ask(list(new.values()))), strict=True)
        return [self._used[key] for key in keys]

    def dump(self) -> bytes:
        """Those that were used, without pickle and without any word of the book."""
        file, rows = io.BytesIO(), list(self._used.values())
        scores, ends = np.concatenate([np.zeros(0, np.float32), *rows]), np.cumsum([*map(len, rows)], dtype=np.int64)
        np.savez_compressed(file, keys=np.array(list(self._used), dtype=np.uint64), scores=scores, ends=ends)
        return file.getvalue()
