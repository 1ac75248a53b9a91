"""Cross-validation by book, and the table of precision, recall and F that the paper gives."""

import logging
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.metrics import precision_recall_fscore_support

from castlist.training.examples import Example
from castlist.training.finetune import finetune, predict
from castlist.training.plan import Recipe

logger = logging.getLogger(__name__)
Table = NDArray[np.float64]  # a row for each label and one for all; precision, recall and F


def cross_validate(
    examples: Sequence[Example],
    labels: Sequence[str],
    folds: Sequence[Collection[str]],
    recipe: Recipe,
    device: torch.device,
) -> Iterator[tuple[list[Example], NDArray[np.float32]]]:
    """For each fold of books, its examples, and their probabilities by a model that learnt from all the others."""
    for number, books in enumerate(folds, 1):
        logger.info("Testing on %s (%d of %d)", ", ".join(books), number, len(folds))
        model, tokenizer = finetune([e for e in examples if e.book not in books], labels, recipe, device)
        tested = [example for example in examples if example.book in books]
        yield tested, predict(model, tokenizer, tested, device)


def measure(truths: Sequence[int], guesses: Sequence[int], labels: int) -> Table:
    """In per cent. "All" weighs each label by its number of examples."""
    *figures, sizes = precision_recall_fscore_support(truths, guesses, labels=range(labels), zero_division=0)
    by_label = 100 * np.column_stack(figures)
    return np.vstack([by_label, np.average(by_label, axis=0, weights=sizes)])


def measure_examples(examples: Sequence[Example], probabilities: NDArray[np.float32], labels: Sequence[str]) -> Table:
    truths = [labels.index(min(example.labels)) for example in examples]
    return measure(truths, probabilities.argmax(axis=1).tolist(), len(labels))


def as_markdown(tables: Sequence[Table], labels: Sequence[str]) -> str:
    """The tables' mean, and if there are several, their standard deviation."""
    lines = ["| | precision | recall | F |", "|---|---|---|---|"]
    for label, means, spreads in zip([*labels, "all"], np.mean(tables, 0), np.std(tables, 0), strict=True):
        cells = (f"{m:.0f} ± {s:.0f}" if len(tables) > 1 else f"{m:.0f}" for m, s in zip(means, spreads, strict=True))
        lines.append(f"| {label} | {' | '.join(cells)} |")
    return "\n".join(lines)
