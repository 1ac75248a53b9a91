"""The reader's numbers for words and marks."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np

from castlist.doc.spans import Integers
from castlist.english.words import word_rows


class Sign(IntEnum):
    """What is not a word of the book."""

    NOTHING = 0
    RARE = 1  # a word or a mark
    NAME = 2  # any name, so that those from anywhere are read alike
    PARAGRAPH = 3
    CHAPTER = 4
    OPEN = 5
    OPEN_UNMARKED = 6  # after the heading of a speech or a message
    CLOSE = 7
    RUN_ON = 8  # a speech that has no closing mark


MARKS = ".,;:!?—-()[]'\""
_ENDINGS = word_rows("endings")[0]
_ENDING = re.compile(f"(?:{'|'.join(_ENDINGS)})$")


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        entries = [*(f"<{sign.name}>" for sign in Sign), *MARKS, *(f"-{ending}" for ending in _ENDINGS), *words]
        self._numbers = {entry: number for number, entry in enumerate(entries)}

    def __len__(self) -> int:
        return len(self._numbers)

    def __contains__(self, word: str) -> bool:
        return word in self._numbers

    def __getitem__(self, word: str) -> int:
        if word in self._numbers:
            return self._numbers[word]
        ending = _ENDING.search(word)
        return self._numbers[f"-{ending[0]}"] if ending else Sign.RARE

    def numbers(self, words: Iterable[str]) -> Integers:
        return np.fromiter(map(self.__getitem__, words), np.int64)

    def among(self, words: Iterable[str]) -> np.ndarray:
        """For each number, whether it is that of one of the words."""
        table = np.zeros(len(self), dtype=bool)
        table[self.numbers(word for word in words if word in self)] = True
        return table
