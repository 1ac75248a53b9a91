"""Make the tie model: an encoder that points at a tie's owner and bearer."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from tokenizers import Encoding, Tokenizer
from transformers import AutoModelForTokenClassification, PreTrainedModel

from castlist.models.encoder import house_style, pieces_at
from castlist.models.pointer import OnnxPointer, Pointer
from castlist.models.tasks import Task
from castlist.relations.roles import canonical
from castlist.relations.tie_model import LABELS, link_probabilities
from castlist.training.card import write_card
from castlist.training.examples import is_held_out
from castlist.training.export import export
from castlist.training.finetune import fit, load_checkpoint
from castlist.training.plan import Recipe
from castlist.training.scoring import Score, measure_probabilities
from castlist.training.tie_labels import TieExample, label_ties
from castlist.training.workshop import Workshop, too_few

logger = logging.getLogger(__name__)


def make_tie_model(shop: Workshop, folder: Path) -> None:
    examples = [
        e for each in shop.novels() for e in label_ties(each, shop.passages.get(each.key, {}), shop.rng(each.key))
    ]
    learned, tested = ([e for e in examples if is_held_out(e.book) == side] for side in (False, True))
    if len({bool(example.role) for example in learned}) < 2:
        raise too_few(Task.TIES)
    logger.info("Training the tie model on %d passages", len(learned))
    recipe = shop.plan.recipe(Task.TIES)
    model, tokenizer = finetune_pointer(learned, recipe, shop.device)
    export(model, tokenizer, LABELS, folder)
    exported = OnnxPointer(folder, LABELS)
    sources = {
        "Labelled passages": [e for e in tested if not e.is_automatic],
        "Automatic": [e for e in tested if e.is_automatic],
    }
    write_card(
        folder,
        shop.plan,
        Task.TIES,
        (example.book for example in learned),
        (example.book for example in tested),
        scores=[_score(what, exported, own) for what, own in sources.items() if len({bool(e.role) for e in own}) > 1],
        recipe=recipe,
        layers=model.config.num_hidden_layers,
        device=shop.device.type,
    )


def finetune_pointer(
    examples: Sequence[TieExample], recipe: Recipe, device: torch.device
) -> tuple[PreTrainedModel, Tokenizer]:
    model, tokenizer = load_checkpoint(AutoModelForTokenClassification, len(LABELS), recipe)
    encodings = tokenizer.encode_batch([house_style(example.window.masked) for example in examples])
    answers = [list(_answers(*each)) for each in zip(examples, encodings, strict=True)]

    def loss(logits: torch.Tensor, batch: list[int]) -> torch.Tensor:
        rows = [(row, *answer) for row, index in enumerate(batch) for answer in answers[index]]
        passages, pieces, labels, truths = torch.tensor(rows, device=device).T
        scores = logits[passages, pieces, labels]
        return torch.nn.functional.binary_cross_entropy_with_logits(scores, truths.float(), reduction="sum") / len(
            batch
        )

    fit(model, [encoding.ids for encoding in encodings], loss, recipe, device)
    return model, tokenizer


def _answers(example: TieExample, encoding: Encoding) -> Iterator[tuple[int, int, bool]]:
    """A word piece, a label, and whether it applies there. Other words for a marked person are left open."""
    window = example.window
    *pieces, cue = pieces_at(encoding, window.points)
    for label, marked in enumerate((example.owners, example.bearers)):
        people = {window.mentions[index].character for index in marked}
        for index, mention in enumerate(window.mentions) if marked or label else ():
            if index in marked or mention.character not in people:
                yield pieces[index], label, index in marked
    for role in window.cue.roles if example.role else ():
        yield cue, LABELS.index(role), role == example.role


def _score(what: str, model: Pointer, examples: Sequence[TieExample]) -> Score:
    """By each passage's likeliest tie. Pronouns count as sure: this scores the reading, not the guesses."""
    windows = [replace(e.window, mentions=[replace(r, confidence=None) for r in e.window.mentions]) for e in examples]
    tables = model.scores([window.masked for window in windows], [window.points for window in windows])
    tops, hits = [], []
    for example, window, table in zip(examples, windows, tables, strict=True):
        people, probabilities = [each.character for each in window.mentions], link_probabilities(window, table)
        right = {canonical(people[i], example.role, people[j]) for i in example.bearers for j in example.owners}
        tops.append(max(probabilities.values(), default=0.0))
        hits.append(
            any(
                probability == tops[-1] >= 0.5 and canonical(*link) in right
                for link, probability in probabilities.items()
            )
        )
    truths, found = [bool(example.role) for example in examples], sum(top >= 0.5 for top in tops)
    return replace(
        measure_probabilities(what, truths, np.array(tops)),
        precision=sum(hits) / max(found, 1),
        recall=sum(hits) / sum(truths),
        f1=2 * sum(hits) / (found + sum(truths)),
    )
