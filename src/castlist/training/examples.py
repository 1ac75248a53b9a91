"""Labelled passages, and which books are kept back for scoring."""

import zlib
from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    passage: str
    labels: frozenset[str]  # any of these is right: a person of unknown gender is "female" or "male"
    book: str
    group: str  # the name or the pair that the passage speaks for


def is_held_out(book: str, one_in: int = 8) -> bool:
    """Decided by the name alone, so that a book is on the same side in every source of labels."""
    return zlib.crc32(book.encode()) % one_in == 0
