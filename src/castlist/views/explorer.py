"""The questions that a reader asks of an analysis. Slices and chapters count from 0."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import networkx
import numpy as np

from castlist.blas import one_thread, with_one_thread
from castlist.doc.analysis import Record
from castlist.doc.trajectories import Distance, TurningPoint
from castlist.errors import CastlistError
from castlist.relations.roles import CATEGORIES
from castlist.signals.embeddings.compass import compass_of
from castlist.signals.embeddings.corpus import character_word, stored_corpus
from castlist.signals.embeddings.methods import space_of
from castlist.signals.embeddings.space import Space, unit
from castlist.signals.embeddings.words import change_beyond_noise, describing_words, driving_words
from castlist.signals.trajectories import measure
from castlist.views.layout import lay_out
from castlist.views.network import build_network, build_ties

_FEWEST_MENTIONS = 3  # in a slice, for a character to be compared there


class Ranked(NamedTuple):
    name: str  # a character's id, or a word
    score: float


@with_one_thread
class Explorer:
    """A subject is a character, by any name, or else a word. "will" is the word; "Will" and "@will" the man."""

    def __init__(self, analysis: Record) -> None:
        self._analysis, self._lookup = analysis, analysis.lookup
        self._ids = [character.id for character in analysis.characters]

    @cached_property
    def space(self) -> Space:
        analysis, corpus = self._analysis, stored_corpus(self._analysis.vectors)
        compass = compass_of(corpus, analysis.vectors.words, analysis.vectors.contexts, analysis.settings.seed)
        return space_of(corpus, compass, analysis.trajectories.slices, analysis.settings)

    @cached_property
    @one_thread
    def places(self) -> dict[str, tuple[float, float]]:
        """Where each character stands in every drawing of the network: across and down, from 0 to 1."""
        return lay_out(self._analysis.characters, self._analysis.interactions)

    def distance(self, a: str, b: str) -> Distance:
        """The cosine distance between two subjects in each slice, with its band."""
        words = [self._word(a), self._word(b)]
        if words[0] == words[1]:
            raise CastlistError(f"'{a}' and '{b}' are the same. Give two subjects.")
        return next(measure(self.space, words, [self._name(word) for word in words], self.space.vectors(words)))

    def closest(self, subject: str, at: int, count: int = 5) -> list[Ranked]:
        """The characters who are written about most like the subject in a slice, with their distances."""
        own = self._name(self._word(subject))
        return [each for each in self.counterparts(subject, at, at, count + 1) if each.name != own][:count]

    def counterparts(self, subject: str, then: int, now: int, count: int = 5) -> list[Ranked]:
        """Who plays, in the slice `now`, the part that the subject played in the slice `then`."""
        word = self._present(subject, then)
        others = np.flatnonzero(self.space.counts(range(len(self._ids)))[self._slice(now)] >= _FEWEST_MENTIONS)
        if not len(others):
            return []
        far = 1 - unit(self.space.vectors(others.tolist())[now]) @ unit(self.space.vectors([word])[then, 0])
        return self._ranked(others, far.clip(0), count, falling=False)

    def changes(self) -> list[Ranked]:
        """The tracked characters, by how far their later mentions are from their earlier ones, less the noise."""
        words = np.arange(len(self._analysis.trajectories.paths))
        return self._ranked(
            words, np.array([change_beyond_noise(self.space, word) for word in words.tolist()]), len(words)
        )

    def describing_words(self, subject: str, at: int | None = None, count: int = 10) -> list[Ranked]:
        """The words that stand near the subject, in a slice or in the whole book, much more than elsewhere."""
        scores = describing_words(self.space, self._word(subject) if at is None else self._present(subject, at), at)
        return self._ranked(np.flatnonzero(scores > 0), scores[scores > 0], count)

    def driving_words(self, subject: str, then: int, now: int, count: int = 10) -> tuple[list[Ranked], list[Ranked]]:
        """The words whose going, and those whose coming, most move the subject from one slice to another."""
        self._present(subject, then)
        scores = driving_words(self.space, self._present(subject, now), then, now)
        going, coming = (self._ranked(np.flatnonzero(own > 0), own[own > 0], count) for own in (-scores, scores))
        return going, coming

    def turning_points(self, a: str, b: str) -> list[TurningPoint]:
        pair = {self._lookup.id_of(a), self._lookup.id_of(b)}
        if not pair <= {path.character for path in self._analysis.trajectories.paths}:
            raise CastlistError(f"'{a}' and '{b}' are not both tracked. Analyse the book with a larger --tracked.")
        return [point for point in self._analysis.turning_points if {point.a, point.b} == pair]

    def network(self, chapter: int | None = None, *, cumulative: bool = False) -> networkx.Graph:
        """Of one chapter, of all up to it, or of the whole book. Nodes have `strength`, `centrality`, `community`."""
        chapters: Sequence[int] = range(len(self._analysis.chapters))
        if chapter is not None:
            _check(chapter, len(chapters), "chapter")
            chapters = range(0 if cumulative else chapter, chapter + 1)
        return build_network(self._analysis.characters, self._analysis.interactions, chapters)

    def ties(self, category: str | None = None) -> networkx.MultiDiGraph:
        """Every tie, or those of a category, as an edge from a to b whose key is the type: "a is the parent of b"."""
        if category not in (None, *CATEGORIES.values()):
            raise CastlistError(f"No category is called '{category}'. Choose family, social or professional.")
        return build_ties(self._analysis.characters, self._analysis.relations, category)

    def subject(self, name: str) -> str:
        """The subject's word in the vocabulary: a character's is `@` and the id."""
        return self.space.corpus.vocabulary[self._word(name)]

    def _word(self, subject: str) -> int:
        vocabulary = self.space.corpus.vocabulary
        is_name = not subject.islower() and self._lookup.find(subject)
        if not is_name and subject.lower() in vocabulary:
            return vocabulary.index(subject.lower())
        try:
            return vocabulary.index(character_word(self._lookup.id_of(subject)))
        except CastlistError as error:
            raise CastlistError(f"The word '{subject}' is too rare to have a vector, if it is there. {error}") from None

    def _present(self, subject: str, at: int) -> int:
        word = self._word(subject)
        if not self.space.counts([word])[self._slice(at), 0]:
            label = self._analysis.trajectories.slices[at].label
            raise CastlistError(f"'{subject}' does not occur in slice {at} ({label}). Choose another.")
        return word

    def _slice(self, index: int) -> int:
        return _check(index, len(self.space.slices), "slice")

    def _name(self, word: int) -> str:
        return self._ids[word] if word < len(self._ids) else self.space.corpus.vocabulary[word]

    def _ranked(self, words: np.ndarray, scores: np.ndarray, count: int, *, falling: bool = True) -> list[Ranked]:
        order = np.argsort(-scores if falling else scores, kind="stable")[:count]
        return [Ranked(self._name(words[index]), round(float(scores[index]), 4)) for index in order]


def _check(index: int, count: int, what: str) -> int:
    if not 0 <= index < count:
        raise CastlistError(f"There is no {what} {index}. Give 0 to {count - 1}.")
    return index
