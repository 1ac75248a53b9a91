"""Labels for the paper's model: a pair is a family if it is in one surname cluster."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import chain

from castlist.doc.book import Book
from castlist.doc.people import Cast
from castlist.english.words import any_of
from castlist.models.sampling import spread
from castlist.relations.sentences import LABELS, Passage, find_passages
from castlist.relations.surnames import surname_clusters
from castlist.training.examples import Example

_PASSAGES_A_PAIR = 40
_NEGATIVES_A_POSITIVE = 1.5
_FEWEST_NEGATIVES = 15
_KIN_WORD = re.compile(rf"\b{any_of('kin_words')}\b", re.I)
_KIN_BESIDE = re.compile(
    rf"»(?:'s|,) (?:\w+ ){{0,2}}{any_of('kin_words')}\b|\b{any_of('kin_words')}(?:,| of| to)? «", re.I
)


def label_relations(book: Book, cast: Cast, key: str, rng: random.Random) -> Iterator[Example]:
    """A pair in which a surname is unknown could be anything, and is left out."""
    clusters = surname_clusters(cast)
    examples: dict[bool, list[Example]] = {True: [], False: []}
    for (a, b), passages in find_passages(book, cast).items():
        if a in clusters and b in clusters:
            is_family = clusters[a] == clusters[b]
            examples[is_family] += [
                Example(passage.masked, frozenset({LABELS[is_family]}), key, f"{a} {b}")
                for rank, passage in enumerate(_most_promising(passages))
                if _promise(passage) or rank == 0  # The rest say nothing of kinship, and would be noise.
            ]
    # The same balance in every book, or the model would learn to tell authors apart.
    negatives = max(_FEWEST_NEGATIVES, int(_NEGATIVES_A_POSITIVE * len(examples[True])))
    yield from examples[True]
    yield from rng.sample(examples[False], min(len(examples[False]), negatives))


def _promise(passage: Passage) -> int:
    """2 with a kin word right beside one of the two, 1 with a kin word anywhere, and otherwise 0."""
    return (_KIN_BESIDE.search(passage.masked) is not None) + (_KIN_WORD.search(passage.masked) is not None)


def _most_promising(passages: Sequence[Passage]) -> list[Passage]:
    levels = ([passage for passage in passages if _promise(passage) == level] for level in (2, 1, 0))
    return list(chain.from_iterable(spread(own, _PASSAGES_A_PAIR) for own in levels))[:_PASSAGES_A_PAIR]
