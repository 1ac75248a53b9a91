"""Fine-tune an encoder: the training loop, and on it the passage classifier (pooled CLS into a linear layer)."""

import logging
import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    PreTrainedModel,
    get_linear_schedule_with_warmup,
)

from castlist.models.encoder import house_style
from castlist.training.batches import batches_by_length, pad
from castlist.training.device import fast_precision
from castlist.training.examples import Example
from castlist.training.plan import Recipe

logger = logging.getLogger(__name__)
Loss = Callable[[torch.Tensor, list[int]], torch.Tensor]  # of a batch's logits and its examples' indexes


def finetune(
    examples: Sequence[Example], labels: Sequence[str], recipe: Recipe, device: torch.device
) -> tuple[PreTrainedModel, Tokenizer]:
    model, tokenizer = load_checkpoint(AutoModelForSequenceClassification, len(labels), recipe)
    is_wrong = torch.tensor([[label not in e.labels for label in labels] for e in examples], device=device)

    def loss(logits: torch.Tensor, batch: list[int]) -> torch.Tensor:
        return -logits.log_softmax(-1).masked_fill(is_wrong[batch], -torch.inf).logsumexp(-1).mean()

    fit(model, _encode(tokenizer, examples), loss, recipe, device)
    return model, tokenizer


def predict(
    model: PreTrainedModel, tokenizer: Tokenizer, examples: Sequence[Example], device: torch.device
) -> NDArray[np.float32]:
    """A row of probabilities for each example."""
    encoded = _encode(tokenizer, examples)
    probabilities = np.zeros((len(examples), len(model.config.id2label or ())), dtype=np.float32)
    torch.nn.Module.to(model, device)
    with torch.no_grad():
        for batch in batches_by_length([len(ids) for ids in encoded], 2048):
            probabilities[batch] = _logits(model, [encoded[index] for index in batch], device).softmax(-1).cpu().numpy()
    return probabilities


def load_checkpoint(head: Any, outputs: int, recipe: Recipe) -> tuple[PreTrainedModel, Tokenizer]:
    torch.manual_seed(recipe.seed)
    tokenizer = AutoTokenizer.from_pretrained(recipe.checkpoint).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(recipe.longest_passage)
    config = AutoConfig.from_pretrained(recipe.checkpoint, num_labels=outputs)
    config.num_hidden_layers = min(recipe.layers or config.num_hidden_layers, config.num_hidden_layers)
    model = head.from_pretrained(
        recipe.checkpoint, config=config, attn_implementation="eager", ignore_mismatched_sizes=True
    )
    model.get_input_embeddings().requires_grad_(recipe.learns_words)
    return model, tokenizer


def fit(
    model: torch.nn.Module, encoded: Sequence[Sequence[int]], loss_of: Loss, recipe: Recipe, device: torch.device
) -> None:
    model.to(device).train()
    batches = _schedule([len(ids) for ids in encoded], recipe)
    optimizer = torch.optim.AdamW((p for p in model.parameters() if p.requires_grad), recipe.learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, int(recipe.warm_up * len(batches)), len(batches))
    losses = []
    for step, batch in enumerate(batches, 1):
        loss = loss_of(_logits(model, [encoded[index] for index in batch], device), batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % 100 == 0 or step == len(batches):
            logger.info("Step %d of %d, loss %.3f", step, len(batches), sum(losses) / len(losses))
            losses.clear()
    model.cpu().eval()


def _encode(tokenizer: Tokenizer, examples: Sequence[Example]) -> list[list[int]]:
    return [item.ids for item in tokenizer.encode_batch([house_style(example.passage) for example in examples])]


def _logits(model: torch.nn.Module, rows: Sequence[Sequence[int]], device: torch.device) -> torch.Tensor:
    ids, mask = (torch.from_numpy(table).to(device) for table in pad(rows))
    with fast_precision(device):
        logits: torch.Tensor = model(input_ids=ids, attention_mask=mask).logits
    return logits.float()


def _schedule(lengths: Sequence[int], recipe: Recipe) -> list[list[int]]:
    """Every epoch's batches, each of like lengths but otherwise drawn at random."""
    rng = random.Random(recipe.seed)
    batches = []
    for _ in range(recipe.epochs):
        order = rng.sample(range(len(lengths)), len(lengths))
        epoch = batches_by_length([lengths[index] for index in order], recipe.batch_pieces)
        batches += [[order[index] for index in batch] for batch in rng.sample(epoch, len(epoch))]
    return batches
