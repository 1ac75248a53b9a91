"""Fine-tune an encoder as a passage classifier: pooled CLS into a linear layer."""

import logging
import random
from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    PreTrainedModel,
    get_linear_schedule_with_warmup,
)

from castlist.models.classifier import batches_by_length, house_style, pad
from castlist.training.device import fast_precision
from castlist.training.examples import Example
from castlist.training.plan import Recipe

logger = logging.getLogger(__name__)


def finetune(
    examples: Sequence[Example], labels: Sequence[str], recipe: Recipe, device: torch.device
) -> tuple[PreTrainedModel, Tokenizer]:
    torch.manual_seed(recipe.seed)
    tokenizer = AutoTokenizer.from_pretrained(recipe.checkpoint).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(recipe.longest_passage)
    config = AutoConfig.from_pretrained(recipe.checkpoint, num_labels=len(labels))
    config.num_hidden_layers = min(recipe.layers, config.num_hidden_layers)
    model = AutoModelForSequenceClassification.from_pretrained(
        recipe.checkpoint, config=config, attn_implementation="eager", ignore_mismatched_sizes=True
    )
    # Half of a small encoder's weights are word vectors. Frozen, they cost no time and learn no names.
    model.get_input_embeddings().requires_grad_(False)
    model.to(device).train()

    encoded = [item.ids for item in tokenizer.encode_batch([house_style(e.passage) for e in examples])]
    is_wrong = torch.tensor([[label not in e.labels for label in labels] for e in examples], device=device)
    batches = _schedule([len(ids) for ids in encoded], recipe)
    optimizer = torch.optim.AdamW((p for p in model.parameters() if p.requires_grad), recipe.learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, int(recipe.warm_up * len(batches)), len(batches))
    losses = []
    for step, batch in enumerate(batches, 1):
        ids, mask = (torch.from_numpy(table).to(device) for table in pad([encoded[index] for index in batch]))
        with fast_precision(device):
            logits = model(input_ids=ids, attention_mask=mask).logits
        chances = logits.float().log_softmax(-1).masked_fill(is_wrong[batch], -torch.inf)
        loss = -chances.logsumexp(-1).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % 100 == 0 or step == len(batches):
            logger.info("Step %d of %d, loss %.3f", step, len(batches), sum(losses) / len(losses))
            losses.clear()
    return model.cpu().eval(), tokenizer


def _schedule(lengths: Sequence[int], recipe: Recipe) -> list[list[int]]:
    """Every epoch's batches, each of like lengths but otherwise drawn at random."""
    rng = random.Random(recipe.seed)
    batches = []
    for _ in range(recipe.epochs):
        order = rng.sample(range(len(lengths)), len(lengths))
        epoch = batches_by_length([lengths[index] for index in order], recipe.batch_pieces)
        batches += [[order[index] for index in batch] for batch in rng.sample(epoch, len(epoch))]
    return batches
