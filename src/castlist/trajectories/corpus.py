"""The book as word ids, with each character's names replaced by one word."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from castlist.book.model import Book
from castlist.book.typography import LETTER
from castlist.cast.model import Cast
from castlist.spans import Integers
from castlist.words import word_set

_WORD = re.compile(rf"{LETTER}+(?:'(?!s\b){LETTER}+)*|'s\b")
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


def build_corpus(book: Book, cast: Cast) -> Corpus:
    offsets, words = [], []
    for match in _WORD.finditer(book.plain):
        offsets.append(match.start())
        words.append(match[0].lower())
    starts = np.array(offsets, dtype=np.int64)
    paragraphs = book.paragraphs.locate(starts)
    is_kept = (paragraphs >= 0) & (cast.spans.locate(starts) < 0)
    for mention, index in zip(cast.mentions, np.searchsorted(starts, cast.spans.starts).tolist(), strict=True):
        words[index], is_kept[index] = character_word(mention.character), True
    names = [character_word(character.id) for character in cast.characters]
    fewest = _FEWEST_USES if len(words) > _STORY_WORDS else _FEWEST_USES_IN_A_STORY
    counts = Counter(word for word, kept in zip(words, is_kept.tolist(), strict=True) if kept)
    common = [word for word, count in counts.most_common() if count >= fewest and not is_character(word)]
    ids = {word: index for index, word in enumerate([*names, *common])}
    coded = np.array([ids.get(word, -1) for word in words], dtype=np.int32)
    is_kept &= coded >= 0
    return Corpus(tuple(ids), len(names), coded[is_kept], starts[is_kept], paragraphs[is_kept].astype(np.int32))
