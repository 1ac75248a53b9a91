"""Run a passage classifier that `castlist train` exported."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from castlist.errors import CastlistError

FORMAT = 1
WEIGHTS, TOKENIZER, MANIFEST = "model.onnx", "tokenizer.json", "model.json"
_SHIPPED = Path(__file__).parent
_BATCH_PIECES = 512
_SINGLE_QUOTE = re.compile(r"(?<![\w»])'|'(?!\w)")


class Classifier(Protocol):
    def probabilities(self, passages: Sequence[str]) -> NDArray[np.float32]:
        """A row for each passage, a column for each label."""


def house_style(passage: str) -> str:
    """The passage as models see it, in training and in use: every quotation mark is a double one."""
    return _SINGLE_QUOTE.sub('"', passage)


class OnnxClassifier:
    def __init__(self, folder: Path, labels: Sequence[str]) -> None:
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            self.fingerprint: str = manifest["sha256"]
            is_usable = manifest["format"] == FORMAT and manifest["labels"] == list(labels)
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._session = onnxruntime.InferenceSession(str(folder / WEIGHTS), _session_options())
        except Exception as error:  # Both libraries raise bare exceptions for a damaged file.
            raise CastlistError(f"Cannot load a model from {folder}. Make one with `castlist train`.") from error
        if not is_usable:
            raise CastlistError(f"The model in {folder} is for another task or a later castlist. Train it again.")
        self._labels = len(labels)

    def probabilities(self, passages: Sequence[str]) -> NDArray[np.float32]:
        encoded = [item.ids for item in self._tokenizer.encode_batch_fast(list(map(house_style, passages)))]
        logits = np.zeros((len(encoded), self._labels), dtype=np.float32)
        for batch in batches_by_length([len(ids) for ids in encoded], _BATCH_PIECES):
            ids, mask = pad([encoded[index] for index in batch])
            logits[batch] = self._session.run(None, {"input_ids": ids, "attention_mask": mask})[0]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        probabilities: NDArray[np.float32] = odds / odds.sum(axis=1, keepdims=True)
        return probabilities


def _session_options() -> onnxruntime.SessionOptions:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Idle threads would spin on the core that the embeddings are training on.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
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


def load_classifiers(
    labels: Mapping[str, tuple[str, ...]], models: str | PathLike[str] | None = None
) -> dict[str, OnnxClassifier]:
    """For each task, its model in a folder that `castlist train` wrote, or else the shipped one."""
    own = {task: Path(models, task) for task in labels if models is not None and Path(models, task).is_dir()}
    if models is not None and not own:
        wanted = " or ".join(f"{task}/" for task in labels)
        raise CastlistError(f"{models} holds no {wanted} folder. Give the folder that `castlist train` wrote.")
    return {
        task: OnnxClassifier(own[task], labels[task]) if task in own else _shipped(task, labels[task])
        for task in labels
    }


@cache
def _shipped(task: str, labels: tuple[str, ...]) -> OnnxClassifier:
    return OnnxClassifier(_SHIPPED / task, labels)
