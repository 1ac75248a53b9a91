"""Load and run a model folder that `castlist train` exported."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from castlist.models.manifest import read_manifest, unloadable

WEIGHTS, TOKENIZER = "model.onnx", "tokenizer.json"
_BATCH_PIECES = 512
_MOST_THREADS = 8


class Encoder:
    def __init__(self, folder: Path, labels: Sequence[str] | None = None) -> None:
        self.manifest = read_manifest(folder, labels)
        self.fingerprint: str = self.manifest["sha256"]
        self.labels: tuple[str, ...] = tuple(self.manifest["labels"])
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._session = onnxruntime.InferenceSession(str(folder / WEIGHTS), _session_options())
        except Exception as error:  # Both libraries raise bare exceptions for a damaged file.
            raise unloadable(folder) from error

    def _logits(self, encoded: Sequence[Sequence[int]]) -> Iterator[tuple[list[int], NDArray[np.float32]]]:
        """Batch by batch: the passages' indexes, and the model's output for them."""

        def run(batch: list[int]) -> NDArray[np.float32]:
            ids, mask = pad([encoded[index] for index in batch])
            logits: NDArray[np.float32] = self._session.run(None, {"input_ids": ids, "attention_mask": mask})[0]
            return logits

        batches = batches_by_length([len(ids) for ids in encoded], _BATCH_PIECES)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            yield from zip(batches, pool.map(run, batches), strict=True)


def _session_options() -> onnxruntime.SessionOptions:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A batch to each core is faster than all cores on each small batch.
    return options


def batches_by_length(lengths: Sequence[int], pieces: int) -> list[list[int]]:
    """Indexes in batches of like length, so that little work goes into padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or lengths[index] * (len(batches[-1]) + 1) > pieces:
            batches.append([])
        batches[-1].append(index)
    return batches


def pad(rows: Sequence[Sequence[int]]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Piece ids as one table, and the mask that tells them from padding."""
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.zeros(mask.shape, dtype=np.int64)
    ids[mask] = np.concatenate(rows)
    return ids, mask.astype(np.int64)
