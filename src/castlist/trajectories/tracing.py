"""The trajectory stage, from a book and its cast to distances and paths."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np

from castlist.book.model import Book
from castlist.cast.model import Cast
from castlist.settings import Settings
from castlist.spans import Spans
from castlist.trajectories.corpus import build_corpus
from castlist.trajectories.embeddings import DIMENSIONS, train_compass, train_slices
from castlist.trajectories.model import CharacterPath, Distance, Slice, Trajectories
from castlist.trajectories.projection import project
from castlist.trajectories.vectors import Vectors

T = TypeVar("T")


def trace(book: Book, cast: Cast, slices: Sequence[Slice], settings: Settings) -> tuple[Trajectories, Vectors]:
    ids = [character.id for character in cast.characters[: settings.tracked]]
    if not ids:
        nothing = np.zeros((len(slices), 0, DIMENSIONS), dtype=np.float32)
        return Trajectories(tuple(slices), (), ()), Vectors(np.array([], str), nothing[0], nothing[0], nothing)
    corpus = build_corpus(book, cast)
    compass = train_compass(corpus, settings.seed)
    trained = train_slices(corpus, compass, slices, range(len(ids)), settings.initialisation)

    mentions = np.zeros((len(slices), len(ids)), dtype=np.int64)
    is_tracked = corpus.words < len(ids)
    np.add.at(mentions, (Spans.over(slices).locate(corpus.offsets[is_tracked]), corpus.words[is_tracked]), 1)
    # An absent character only keeps the vector that it started with, which says nothing of the slice.
    is_present = mentions > 0
    unit = trained / np.linalg.norm(trained, axis=2, keepdims=True)
    cosine = np.clip(1 - np.einsum("sad,sbd->sab", unit, unit), 0, 2).astype(float).round(4)
    points = np.zeros((*mentions.shape, 2))
    points[is_present] = project(unit[is_present], settings.seed)

    paths = tuple(
        CharacterPath(
            character,
            tuple(mentions[:, row].tolist()),
            _with_gaps([(x, y) for x, y in points[:, row].round(3).tolist()], is_present[:, row]),
        )
        for row, character in enumerate(ids)
    )
    distances = tuple(
        Distance(ids[a], ids[b], _with_gaps(cosine[:, a, b].tolist(), is_present[:, a] & is_present[:, b]))
        for a, b in combinations(range(len(ids)), 2)
    )
    vectors = Vectors(np.array(corpus.vocabulary), compass.vectors, compass.contexts, trained)
    return Trajectories(tuple(slices), paths, distances), vectors


def _with_gaps(values: Sequence[T], is_known: Iterable[bool]) -> tuple[T | None, ...]:
    return tuple(value if known else None for value, known in zip(values, is_known, strict=True))
