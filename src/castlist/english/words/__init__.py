"""Word lists. Commas and line ends part the entries of a file; `#` starts a comment line."""

import re
from functools import cache
from importlib.resources import files


@cache
def word_rows(name: str) -> tuple[tuple[str, ...], ...]:
    """The file's lines, in order, each split at its commas."""
    lines = files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(tuple(line.split(", ")) for line in lines if line and not line.startswith("#"))


@cache
def word_set(name: str) -> frozenset[str]:
    """Every word of the file, however it is laid out."""
    return frozenset(word for row in word_rows(name) for word in row)


def any_of(name: str) -> str:
    """A regular expression for any one word of the list, the longest first."""
    words = sorted(word_set(name), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, words))})"
