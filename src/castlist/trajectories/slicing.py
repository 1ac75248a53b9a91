"""Cut the book into slices of time."""

from itertools import pairwise
from math import ceil

from castlist.book.model import Book
from castlist.errors import CastlistError
from castlist.settings import Settings
from castlist.trajectories.model import Slice

MOST_SLICES = 5000
_MOST_BY_DEFAULT = 70
_FEWEST_CHAPTERS = 3
_MOST_SECTIONS = 20
_SHORTEST_SECTION = 4000  # characters


def cut_slices(book: Book, settings: Settings) -> tuple[Slice, ...]:
    """By default a slice is a chapter; many chapters go in groups, and a book with hardly any in sections."""
    length, chapters = len(book.text), len(book.chapters)
    if settings.slice_length:
        _check_count(ceil(length / settings.slice_length))
        return _sections([*range(0, length, settings.slice_length), length])
    if not settings.slice_chapters and chapters < _FEWEST_CHAPTERS:
        count = max(1, min(_MOST_SECTIONS, length // _SHORTEST_SECTION))
        return _sections([length * index // count for index in range(count + 1)])
    size = settings.slice_chapters or ceil(chapters / _MOST_BY_DEFAULT)
    _check_count(ceil(chapters / size))
    return tuple(_group(book, first, min(first + size, chapters) - 1) for first in range(0, chapters, size))


def _check_count(count: int) -> None:
    if count > MOST_SLICES:
        raise CastlistError(f"That makes {count:,} slices, and the limit is {MOST_SLICES:,}. Use longer slices.")


def _sections(cuts: list[int]) -> tuple[Slice, ...]:
    return tuple(Slice(start, end, f"Section {number}") for number, (start, end) in enumerate(pairwise(cuts), 1))


def _group(book: Book, first: int, last: int) -> Slice:
    label = book.chapters[first].title if first == last else f"Chapters {first + 1}–{last + 1}"
    return Slice(book.chapters[first].start, book.chapters[last].end, label)
