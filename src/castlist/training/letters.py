"""Places in a text, given by the letters that start there, so that a label holds in any edition."""

import numpy as np

KEY_LETTERS = 40


class Letters:
    """A text's letters from A to Z alone, which editions share whatever their spacing and punctuation."""

    def __init__(self, text: str) -> None:
        codes = np.frombuffer(text.encode("ascii", "replace"), np.uint8)  # one byte for each character
        is_capital = (codes >= ord("A")) & (codes <= ord("Z"))
        is_small = (codes >= ord("a")) & (codes <= ord("z"))
        self.offsets = np.flatnonzero(is_capital | is_small)  # of each letter, in the text
        self.letters = codes[self.offsets].tobytes().decode()

    def index_of(self, offset: int) -> int:
        """The index of the first letter at or after the offset."""
        return int(self.offsets.searchsorted(offset))

    def key_at(self, offset: int) -> str:
        """The 40 letters from the offset on, or fewer at the text's end."""
        start = self.index_of(offset)
        return self.letters[start : start + KEY_LETTERS]

    def offset_of(self, key: str) -> int | None:
        """Where the key first starts in the text, or None if it is not there."""
        index = self.letters.find(key) if key else -1
        return int(self.offsets[index]) if index >= 0 else None
