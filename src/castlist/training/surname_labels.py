"""Labels for the relation model: a pair is a family if it is in one surname cluster."""

import random
from collections.abc import Iterator

from castlist.book.model import Book
from castlist.cast.model import Cast
from castlist.relations.sentences import LABELS, find_passages, most_promising
from castlist.relations.surnames import surname_clusters
from castlist.training.examples import Example

_PASSAGES_A_PAIR = 40
_NEGATIVES_A_POSITIVE = 1.5
_FEWEST_NEGATIVES = 15


def label_relations(book: Book, cast: Cast, key: str, rng: random.Random) -> Iterator[Example]:
    """A pair in which a surname is unknown could be anything, and is left out."""
    clusters = surname_clusters(cast)
    examples: dict[bool, list[Example]] = {True: [], False: []}
    for (a, b), passages in find_passages(book, cast).items():
        if a in clusters and b in clusters:
            is_family = clusters[a] == clusters[b]
            examples[is_family] += [
                Example(passage.masked, frozenset({LABELS[is_family]}), key, f"{a} {b}")
                for rank, passage in enumerate(most_promising(passages, _PASSAGES_A_PAIR))
                if passage.promise or rank == 0  # The rest say nothing of kinship, and would be noise.
            ]
    # The same balance in every book, or the model would learn to tell authors apart.
    negatives = max(_FEWEST_NEGATIVES, int(_NEGATIVES_A_POSITIVE * len(examples[True])))
    yield from examples[True]
    yield from rng.sample(examples[False], min(len(examples[False]), negatives))
