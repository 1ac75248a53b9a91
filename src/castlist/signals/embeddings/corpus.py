"""The book as word ids, with each character's names replaced by one word."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from castlist.doc.book import Book
from castlist.doc.people import Cast
from castlist.doc.spans import Integers
from castlist.doc.vectors import Vectors
from castlist.english.words import word_set

_POSSESSIVE = "'s"
_FEWEST_USES = 5
_FEWEST_USES_IN_A_STORY = 2
_STORY_WORDS = 30_000


@dataclass(frozen=True, eq=False)
class Corpus:
    vocabulary: tuple[str, ...]  # the characters first, in the order of the cast
    characters: int
    words: NDArray[np.int32]
    offsets: Integers  # of each word in the text
    paragraphs: NDArray[np.int32]  # of each word; a context window stays inside one

    @cached_property
    def is_telling(self) -> NDArray[np.bool_]:
        """For each word, whether it could describe somebody."""
        dull = word_set("function_words") | word_set("dull_words")
        return np.array([not is_character(word) and "'" not in word and word not in dull for word in self.vocabulary])


def character_word(character_id: str) -> str:
    """The prefix keeps Will apart from "will"."""
    return f"@{character_id}"


def is_character(word: str) -> bool:
    return word.startswith("@")


def stored_corpus(vectors: Vectors) -> Corpus:
    vocabulary = tuple(vectors.vocabulary.tolist())
    characters = sum(map(is_character, vocabulary))
    return Corpus(vocabulary, characters, vectors.text_words, vectors.text_offsets, vectors.text_paragraphs)


def build_corpus(book: Book, cast: Cast) -> Corpus:
    """Contractions stay whole, but a possessive's ending is a word of its own."""
    follows = book.tokens.follows("'")
    tokens = book.tokens.joined("'", follows & ~book.tokens.among({"s"}))
    names = {character.id: index for index, character in enumerate(cast.characters)}
    forms = [*map(character_word, names), _POSSESSIVE, *tokens.forms]
    is_ending = tokens.among({"s"}) & (tokens.before == ord("'"))
    words, starts = np.where(is_ending, 0, tokens.numbers + 1) + len(names), tokens.starts - is_ending
    paragraphs, named = book.paragraphs.locate(starts), np.searchsorted(starts, cast.spans.starts)
    is_kept = (paragraphs >= 0) & (cast.spans.locate(starts) < 0)
    words[named], is_kept[named] = [names[mention.character] for mention in cast.mentions], True
    used, firsts, counts = np.unique(words[is_kept], return_index=True, return_counts=True)
    fewest = _FEWEST_USES if len(words) > _STORY_WORDS else _FEWEST_USES_IN_A_STORY
    is_common = (counts >= fewest) & (used >= len(names))
    vocabulary = np.r_[: len(names), used[is_common][np.lexsort((firsts[is_common], -counts[is_common]))]]
    codes = np.full(len(forms), -1, dtype=np.int32)
    codes[vocabulary] = np.arange(len(vocabulary))
    is_kept &= codes[words] >= 0
    return Corpus(
        tuple(forms[each] for each in vocabulary.tolist()),
        len(names),
        codes[words[is_kept]],
        starts[is_kept],
        paragraphs[is_kept].astype(np.int32),
    )
