"""Make a model for a relation of the user's own, and cross-validate it by book."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from castlist.errors import CastlistError
from castlist.models.tasks import Task
from castlist.relations.own import pool
from castlist.training.card import write_card
from castlist.training.examples import Example
from castlist.training.export import export
from castlist.training.finetune import finetune
from castlist.training.label_files import NONE
from castlist.training.novels import rows_by_book
from castlist.training.own_labels import label_pairs, label_sentence, with_label_names
from castlist.training.validation import as_markdown, cross_validate, measure, measure_examples
from castlist.training.workshop import Workshop

logger = logging.getLogger(__name__)

_MOST_FOLDS = 5
_MOST_LABELS = 50


def make_own_model(shop: Workshop, folder: Path) -> None:
    source = shop.plan.labels or Path()
    rows = with_label_names(shop.labels, source.stem.casefold())
    if by_sentence := any(row.sentence for row in rows):
        rng = shop.rng("sentences")
        examples = [label_sentence(row, rng) for row in rows]
    else:
        books = rows_by_book(rows, shop.paths)
        novels = zip(shop.novels(list(books)), books.values(), strict=True)
        examples = [example for novel, own in novels for example in label_pairs(novel, own, shop.rng(novel.key))]
    found = {label for example in examples for label in example.labels}
    if NONE not in found or len(found) < 2:
        raise CastlistError(f"{source} must give sentences with the relation and sentences without. Label some 'no'.")
    if len(found) > _MOST_LABELS:
        raise CastlistError(f"{source} has {len(found)} labels, and the limit is {_MOST_LABELS}. Check that column.")
    labels, pooling, recipe = (
        [NONE, *sorted(found - {NONE})],
        "any" if by_sentence else "mean",
        shop.plan.recipe(Task.OWN),
    )
    validation = _validate(shop, examples, labels, pooling)
    logger.info("%s\n\nTraining on all %d sentences", validation, len(examples))
    model, tokenizer = finetune(examples, labels, recipe, shop.device)
    export(model, tokenizer, labels, folder, pooling=pooling)
    write_card(
        folder,
        shop.plan,
        Task.OWN,
        (example.book for example in examples),
        labels=labels,
        pooling=pooling,
        validation=validation,
        recipe=recipe,
        layers=model.config.num_hidden_layers,
        device=shop.device.type,
    )


def _validate(shop: Workshop, examples: Sequence[Example], labels: Sequence[str], pooling: str) -> str:
    books = sorted({example.book for example in examples})
    if len(books) < 2:
        return "None: cross-validation is by book, and all the labels are from one."
    folds = [books[first::_MOST_FOLDS] for first in range(min(len(books), _MOST_FOLDS))]
    results = list(cross_validate(examples, labels, folds, shop.plan.recipe(Task.OWN), shop.device))
    pairs = defaultdict(list)
    for tested, probabilities in results:
        for example, row in zip(tested, probabilities, strict=True):
            pairs[example.book, example.group].append((labels.index(min(example.labels)), row))
    pooled = [pool(np.array([row for _, row in own]), pooling) for own in pairs.values()]
    guesses = [1 + int(row[1:].argmax()) if row[1:].max() >= 0.5 else 0 for row in pooled]
    by_pair = measure([max(truth for truth, _ in own) for own in pairs.values()], guesses, len(labels))
    by_sentence = [measure_examples(tested, probabilities, labels) for tested, probabilities in results]
    return (
        f"Sentences, in per cent: the mean and deviation over {len(folds)} folds of books, before export to int8.\n\n"
        f"{as_markdown(by_sentence, labels)}\n\nPairs, all folds together:\n\n{as_markdown([by_pair], labels)}"
    )
