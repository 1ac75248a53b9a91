"""Cut the book into slices of time. No slice runs from one book of a series into the next."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil

from castlist.doc.book import Book
from castlist.doc.trajectories import Slice
from castlist.errors import CastlistError
from castlist.settings import Settings

MOST_SLICES = 5000
_MOST_BY_DEFAULT = 70
_FEWEST_CHAPTERS = 3
_MOST_SECTIONS = 20
_SHORTEST_SECTION = 4000  # characters


def cut_slices(book: Book, settings: Settings) -> tuple[Slice, ...]:
    """By default a slice is a chapter; many chapters go in groups, and a book with hardly any in sections."""
    size = settings.slice_chapters or ceil(len(book.chapters) / _MOST_BY_DEFAULT)
    slices: list[Slice] = []
    for _, numbers in groupby(range(len(book.chapters)), key=lambda index: book.chapters[index].book):
        own = list(numbers)
        start, end = book.chapters[own[0]].start, book.chapters[own[-1]].end
        if settings.slice_length:
            slices += _sections([*range(start, end, settings.slice_length), end], len(slices))
        elif len(own) < _FEWEST_CHAPTERS and not settings.slice_chapters:
            most = min(_MOST_SECTIONS, _MOST_BY_DEFAULT // len(book.instalments))
            count = max(1, min(most, (end - start) // _SHORTEST_SECTION))
            slices += _sections([start + (end - start) * step // count for step in range(count + 1)], len(slices))
        else:
            slices += [_group(book, own[first : first + size]) for first in range(0, len(own), size)]
    if len(slices) > MOST_SLICES:
        raise CastlistError(f"That makes {len(slices):,} slices, and the limit is {MOST_SLICES:,}. Use longer slices.")
    return tuple(slices)


def _sections(cuts: Sequence[int], earlier: int) -> Iterator[Slice]:
    for number, (start, end) in enumerate(pairwise(cuts), earlier + 1):
        yield Slice(start, end, f"Section {number}")


def _group(book: Book, numbers: Sequence[int]) -> Slice:
    first, last = book.chapters[numbers[0]], book.chapters[numbers[-1]]
    return Slice(
        first.start, last.end, first.title if first is last else f"Chapters {numbers[0] + 1}–{numbers[-1] + 1}"
    )
