"""The trajectory stage, from a book and its cast to distances and paths."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np

from castlist.doc.book import Book
from castlist.doc.people import Cast
from castlist.doc.trajectories import CharacterPath, Distance, Slice, Trajectories
from castlist.doc.vectors import Vectors
from castlist.settings import Settings
from castlist.signals.embeddings.compass import Matrix
from castlist.signals.embeddings.corpus import build_corpus
from castlist.signals.embeddings.methods import space_of
from castlist.signals.embeddings.projection import project, scale
from castlist.signals.embeddings.space import Space, distances, unit
from castlist.signals.embeddings.trainer import DIMENSIONS, train_compass

T = TypeVar("T")


def embed(book: Book, cast: Cast, slices: Sequence[Slice], settings: Settings) -> Space:
    corpus = build_corpus(book, cast)
    return space_of(corpus, train_compass(corpus, settings.seed), slices, settings)


def trace(space: Space, ids: Sequence[str], slices: Sequence[Slice]) -> tuple[Trajectories, Vectors]:
    """`ids` are the leading characters', in the order of the cast."""
    corpus, words = space.corpus, range(len(ids))
    trained = space.vectors(words) if ids else np.zeros((len(slices), 0, DIMENSIONS), dtype=np.float32)
    vectors = Vectors(
        np.array(corpus.vocabulary, dtype=str),
        space.compass.vectors,
        space.compass.contexts,
        trained,
        corpus.words,
        corpus.offsets,
        corpus.paragraphs,
    )
    if not ids:
        return Trajectories(tuple(slices), (), ()), vectors
    mentions = space.counts(words)
    is_present = mentions > 0  # An absent character only keeps an earlier vector, which says nothing of the slice.
    planes = np.zeros((2, *mentions.shape, 2))
    planes[0][is_present] = project(unit(trained)[is_present], space.settings.seed)
    planes[1][is_present], spread_shown = scale(unit(trained)[is_present])
    paths = tuple(
        CharacterPath(
            character,
            tuple(mentions[:, row].tolist()),
            *(_with_gaps([(x, y) for x, y in plane[:, row].round(3).tolist()], is_present[:, row]) for plane in planes),
        )
        for row, character in enumerate(ids)
    )
    return Trajectories(
        tuple(slices), paths, tuple(measure(space, words, ids, trained)), round(spread_shown, 3)
    ), vectors


def measure(space: Space, words: Sequence[int], names: Sequence[str], vectors: Matrix) -> Iterator[Distance]:
    cosines, margins, is_present = distances(vectors), space.margins(words), space.counts(words) > 0
    for a, b in combinations(range(len(words)), 2):
        both = is_present[:, a] & is_present[:, b]
        cosine, margin = (
            (None,) * len(both) if table is None else _with_gaps(table[:, a, b].astype(float).round(4).tolist(), both)
            for table in (cosines, margins)
        )
        yield Distance(names[a], names[b], cosine, margin)


def _with_gaps(values: Sequence[T], is_known: Iterable[bool]) -> tuple[T | None, ...]:
    return tuple(value if known else None for value, known in zip(values, is_known, strict=True))
