"""Write a fine-tuned classifier as a model folder: int8 ONNX with fused operators."""

import logging
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from tokenizers import Tokenizer

from castlist.models.encoder import TOKENIZER, WEIGHTS
from castlist.models.manifest import write_manifest


class _Logits(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> Any:
        return self.model(input_ids=input_ids, attention_mask=attention_mask).logits


def export(model: Any, tokenizer: Tokenizer, labels: Sequence[str], folder: Path, **details: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, quietly():
        traced = Path(scratch) / "traced.onnx"
        _trace(model, traced)
        fused = optimize_model(
            str(traced), "bert", model.config.num_attention_heads, model.config.hidden_size, opt_level=0
        )
        fused.save_model_to_file(str(traced))
        quantize_dynamic(
            traced,
            folder / WEIGHTS,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,  # Processors without VNNI overflow on full 8-bit weights.
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    write_manifest(folder, labels, WEIGHTS, features=None, **details)


@contextmanager
def quietly() -> Iterator[None]:
    """The exporter and the quantiser give advice that a user cannot act on."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def _trace(model: Any, path: Path) -> None:
    ids = torch.ones((2, 8), dtype=torch.int64)
    mask = torch.tril(torch.ones_like(ids), diagonal=5)  # with padding, or tracing drops the mask
    inputs = ["input_ids", "attention_mask"]
    torch.onnx.export(
        _Logits(model).eval(),
        (ids, mask),
        path,
        input_names=inputs,
        output_names=["logits"],
        dynamic_axes={name: {0: "batch", 1: "pieces"} for name in inputs} | {"logits": {0: "batch"}},
        opset_version=17,
        dynamo=False,
    )
