"""The volumes and parts that chapters belong to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from castlist.ingest.document import Block
from castlist.ingest.headings import Heading, is_headed, is_prologue
from castlist.ingest.typography import unwrap

_LONGEST_PART_PAGE = 120
_MOST_BLOCKS_APART = 6
_FRAME = "epilogue"  # the style of a prologue or an epilogue that has chapters: it lies in no other part


@dataclass(frozen=True)
class Part:
    """Where a chapter lies."""

    title: str | None  # such as "Volume II, Book 3"
    first_block: int  # the heading of the outermost part that the chapter opens, or else its own


def find_parts(
    blocks: Sequence[Block], headings: Mapping[int, Heading], starts: Sequence[int], words_before: Sequence[int]
) -> list[Part]:
    """One for each of the chapters that begin at `starts`."""
    parts = []
    open_parts: dict[str, str] = {}  # by style, the outermost first
    for previous, start in pairwise([-1, *starts]):
        above = _headings_above(blocks, headings, previous, start, words_before)
        restarts = start in headings and headings[start].number == 1
        is_epilogue = start == starts[-1] and start not in headings and "epilogue" in blocks[start].text.lower()
        if is_epilogue or _FRAME in above or (_FRAME in open_parts and (above or restarts)):
            open_parts.clear()
        for style, index in above.items():
            while style in open_parts:
                open_parts.popitem()
            open_parts[style] = unwrap(blocks[index].text)
        parts.append(Part(", ".join(open_parts.values()) or None, min(above.values(), default=start)))
    return parts


def _headings_above(
    blocks: Sequence[Block], headings: Mapping[int, Heading], previous: int, start: int, words_before: Sequence[int]
) -> dict[str, int]:
    """The blocks that head the volume and the part which the chapter at `start` opens, by style."""
    found: dict[str, int] = {}
    nearest = start
    is_first = start in headings and headings[start].number == 1
    for index in range(start - 1, previous, -1):
        if words_before[start] - words_before[index + 1] > _LONGEST_PART_PAGE:
            break
        heading = headings.get(index)
        # Before the first chapter, "Epilogue" is the last line of the contents.
        is_frame = is_first and start - index <= 2 and is_headed(blocks[index], "unnumbered_chapters")
        is_frame &= previous >= 0 or is_prologue(blocks[index])
        if style := heading.style if heading and heading.is_part else _FRAME if is_frame else None:
            # A second of the same style, or one far above, belongs to the table of contents.
            if style in found or nearest - index > _MOST_BLOCKS_APART or (style == _FRAME and found):
                break
            found[style], nearest = index, index
    return dict(reversed(found.items()))
