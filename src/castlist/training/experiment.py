"""The paper's experiment: learn "family" from surname labels, leaving one book out, then test on another author."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from castlist.errors import CastlistError
from castlist.ingest.sources import book_files
from castlist.models.library import Models
from castlist.relations.roles import CATEGORIES
from castlist.relations.sentences import LABELS, find_passages
from castlist.relations.surnames import surname_clusters
from castlist.training.device import check_checkpoint, choose_device
from castlist.training.examples import Example
from castlist.training.label_files import Labelled, read_labels
from castlist.training.novels import Novel, read_novels, rows_by_book
from castlist.training.plan import PAPERS_RECIPE, Tuning
from castlist.training.trees import UNCLEAR
from castlist.training.validation import as_markdown, cross_validate, measure, measure_examples

_FEWEST_SENTENCES, _MOST_SENTENCES = 160, 478  # in the paper's books
_SHARE_POSITIVE = 0.375  # at which its F of 81 on negatives and 73 on positives average to its 78
_ROWS = ("negative", "positive")
Tested = tuple[Sequence[Example], NDArray[np.float32]]


def run_experiment(
    folder: Path, transfer: Path | None, tuning: Tuning, truth: Path | None = None, *, with_folds: bool = True
) -> str:
    """The results as a Markdown page."""
    device, recipe = choose_device(tuning.device), tuning.applied_to(PAPERS_RECIPE)
    paths = [path for path in book_files(folder) if transfer is None or path.stem != transfer.stem]
    if len(paths) < 1 + with_folds or not (with_folds or transfer):
        raise CastlistError("The experiment needs two books or more to leave one out, and --transfer without that.")
    check_checkpoint(tuning.encoder)
    every_path = [*paths, *filter(None, [transfer])]
    true_ties = rows_by_book(read_labels(truth), every_path, strict=False) if truth else {}
    novels = list(read_novels(every_path, Models()))
    sampled = _sample(novels[: len(paths)], novels[len(paths) :], tuning.seed)
    learned = [example for path in paths for example in sampled[path.stem]]
    page = [
        "# The paper's experiment",
        f"`{Path(recipe.checkpoint).name}`, {recipe.epochs} epochs at {recipe.learning_rate}, seed {recipe.seed}.",
        _sizes(sampled),
    ]
    if with_folds:
        folds = list(cross_validate(learned, LABELS, [[path.stem] for path in paths], recipe, device))
        page += ["## Leaving one book out", *_results(folds)]
    if transfer:
        tested = cross_validate([*learned, *sampled[transfer.stem]], LABELS, [[transfer.stem]], recipe, device)
        page += [f"## Transfer to {transfer.stem}", *_results(list(tested))]
    if true_ties:
        rows = ((novel, true_ties.get(path, [])) for novel, path in zip(novels, every_path, strict=True))
        page += ["## The automatic labels against the true ties", *_agreement(rows, sampled)]
    return "\n\n".join(page) + "\n"


def _label(novel: Novel) -> list[Example]:
    """Pairs in one cluster of surnames are positive, and all others negative."""
    clusters = surname_clusters(novel.cast)
    return [
        Example(passage.masked, frozenset({LABELS[clusters.get(a, a) == clusters.get(b, b)]}), novel.key, f"{a} {b}")
        for (a, b), passages in find_passages(novel.book, novel.cast.by_name_only()).items()
        for passage in passages
    ]


def _sample(novels: Sequence[Novel], transfer: Sequence[Novel], seed: int) -> dict[str, list[Example]]:
    """The samples' sizes run evenly over the paper's range, the largest for the book with the most sentences."""
    found = {novel.key: _label(novel) for novel in (*novels, *transfer)}
    if empty := [key for key, examples in found.items() if not examples]:
        raise CastlistError(f"No sentence of {empty[0]} names two characters. Leave that book out.")
    by_size = sorted((novel.key for novel in novels), key=lambda key: -len(found[key]))
    sizes = dict(zip(by_size, np.linspace(_MOST_SENTENCES, _FEWEST_SENTENCES, len(novels)).round(), strict=True))
    return {
        key: _mix(own, int(sizes.get(key, _MOST_SENTENCES)), random.Random(f"{seed} {key}"))
        for key, own in found.items()
    }


def _mix(examples: Sequence[Example], size: int, rng: random.Random) -> list[Example]:
    """As near to the paper's share of positives as the book allows."""
    negatives, positives = ([e for e in examples if _is_positive(e) == side] for side in (False, True))
    chosen = rng.sample(positives, min(len(positives), round(_SHARE_POSITIVE * size)))
    return chosen + rng.sample(negatives, min(len(negatives), size - len(chosen)))


def _is_positive(example: Example) -> bool:
    return LABELS[1] in example.labels


def _sizes(sampled: Mapping[str, Sequence[Example]]) -> str:
    rows = (f"| {key} | {len(own)} | {sum(map(_is_positive, own))} |" for key, own in sampled.items())
    return "\n".join(["| book | sentences | positive |", "|---|---|---|", *rows])


def _results(folds: Sequence[Tested]) -> Iterator[str]:
    yield as_markdown([measure_examples(examples, probabilities, LABELS) for examples, probabilities in folds], _ROWS)
    is_found: dict[tuple[str, str, bool], bool] = defaultdict(bool)
    for examples, probabilities in folds:
        for example, guess in zip(examples, probabilities.argmax(axis=1), strict=True):
            is_found[example.book, example.group, _is_positive(example)] |= bool(guess)
    yield "Pairs, by any one sentence: " + _counts([(truth, found) for (*_, truth), found in is_found.items()])


def _counts(answers: Sequence[tuple[bool, bool]]) -> str:
    """Of truths and guesses."""
    counts = Counter(answers)
    related = sum(truth for truth, _ in answers)
    precision, recall, f1 = measure([t for t, _ in answers], [guess for _, guess in answers], 2)[1] / 100
    return (
        f"{counts[True, True]} of {related} related and {counts[False, False]} of {len(answers) - related} "
        f"unrelated are right: precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.2f}."
    )


def _agreement(
    books: Iterable[tuple[Novel, Sequence[Labelled]]], sampled: Mapping[str, Sequence[Example]]
) -> Iterator[str]:
    """Over the characters whom the true ties name; two of them without a row are unrelated."""
    answers: dict[tuple[str, str], list[tuple[bool, bool]]] = defaultdict(list)
    for novel, rows in books:
        ties = {frozenset(map(novel.lookup.find, (row.a, row.b))): row.label for row in rows}
        people = {who for pair in ties for who in pair}
        for example in sampled[novel.key]:
            pair = frozenset(example.group.split())
            if pair <= people and ties.get(pair) != UNCLEAR:
                answers[novel.key, example.group].append(
                    (CATEGORIES.get(ties.get(pair, "")) == "family", _is_positive(example))
                )
    by_sentence, by_pair = [row for own in answers.values() for row in own], [own[0] for own in answers.values()]
    for what, rows_seen in (("Sentences", by_sentence), ("Pairs", by_pair)) if answers else ():
        agreed = sum(truth == guess for truth, guess in rows_seen) / len(rows_seen)
        yield f"{what}: {agreed:.0%} agree; {_counts(rows_seen)}"
