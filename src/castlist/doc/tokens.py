"""The book's words as arrays, cut once for all the stages that look words up."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from castlist.doc.spans import Integers, Spans

_AT_ONCE = 200_000  # characters, so that a long series never has all its words as strings


@dataclass(frozen=True, eq=False)
class Tokens(Spans):
    """Runs of letters. Each has the number of its form, which is in lower case."""

    numbers: Integers
    forms: Sequence[str]
    before: NDArray[np.uint32]  # the character before each, as a code point

    @classmethod
    def cut(cls, text: str) -> Self:
        codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), dtype="<u4")
        table = np.bincount(codes) > 0
        table[table] = [chr(code).isalpha() for code in np.flatnonzero(table).tolist()]
        is_letter = table[codes]
        starts, ends = np.flatnonzero(is_letter[1:] != is_letter[:-1]).reshape(-1, 2).T.copy()
        spaced = np.where(is_letter, codes, ord(" ")).astype("<u4").tobytes().decode("utf-32-le")
        numbering, numbers, at = _Numbering(), [], 0
        while at < len(spaced) - 1:
            stop = spaced.index(" ", min(at + _AT_ONCE, len(spaced) - 1))
            numbers.append(np.fromiter(map(numbering.__getitem__, spaced[at:stop].lower().split()), np.int64))
            at = stop
        return cls(starts, ends, np.concatenate(numbers), list(numbering), codes[starts])

    def among(self, words: Container[str]) -> NDArray[np.bool_]:
        return np.array([form in words for form in self.forms], dtype=bool)[self.numbers]

    def rows(self, chosen: NDArray[np.bool_]) -> Iterator[tuple[int, int, str]]:
        """The start, the end and the form of each chosen word."""
        forms = map(self.forms.__getitem__, self.numbers[chosen].tolist())
        return zip(self.starts[chosen].tolist(), self.ends[chosen].tolist(), forms, strict=True)

    def follows(self, mark: str) -> NDArray[np.bool_]:
        """Whether only the mark parts each word from the one before, as in "don't" and "step-mother"."""
        linked: NDArray[np.bool_] = (self.before == ord(mark)) & (self.starts == np.r_[-2, self.ends[:-1]] + 1)
        return linked

    def joined(self, mark: str, is_rest: NDArray[np.bool_] | None = None) -> Self:
        """With the words that follow the mark, or those of them that `is_rest` chooses, joined to the ones before."""
        is_rest = self.follows(mark) if is_rest is None else is_rest
        numbering, numbers = _Numbering(zip(self.forms, range(len(self.forms)), strict=True)), self.numbers.copy()
        wholes: dict[int, str] = {}  # by the last part so far
        for at in np.flatnonzero(is_rest).tolist():
            wholes[at] = f"{wholes.pop(at - 1, None) or self.forms[numbers[at - 1]]}{mark}{self.forms[numbers[at]]}"
        numbers[list(wholes)] = [numbering[form] for form in wholes.values()]
        firsts, lasts = ~is_rest, ~np.roll(is_rest, -1)
        return type(self)(self.starts[firsts], self.ends[lasts], numbers[lasts], list(numbering), self.before[firsts])


class _Numbering(dict[str, int]):
    def __missing__(self, form: str) -> int:
        return self.setdefault(form, len(self))
