"""Divide a document's blocks into the story's chapters, leaving out what is not story."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from castlist.ingest import matter
from castlist.ingest.chapters import chapter_starts, matching_starts
from castlist.ingest.document import Block
from castlist.ingest.headings import Heading, is_continuation, looks_like_title, parse_heading
from castlist.ingest.typography import unwrap

_SHORTEST_OPENING_CHAPTER = 400
_LONGEST_PART_PAGE = 120
_LONGEST_TITLE = 300  # characters


@dataclass(frozen=True)
class Section:
    """A chapter before it has offsets."""

    title: str
    paragraphs: tuple[str, ...]
    part: str | None = None
    is_headed: bool = True


def find_sections(blocks: Sequence[Block], pattern: re.Pattern[str] | None) -> tuple[Sequence[Block], list[Section]]:
    """The blocks before the story, and its chapters."""
    words_before = [0, *accumulate(block.words for block in blocks)]
    headings = {h.index: h for index, block in enumerate(blocks) if (h := parse_heading(index, block))}
    starts = (
        matching_starts(blocks, pattern, words_before) if pattern else chapter_starts(blocks, headings, words_before)
    )
    if not starts:
        start = matter.story_start(blocks) % len(blocks)  # With no prose at all, everything is kept.
        end = matter.story_end(blocks, max(start + 1, len(blocks) * 4 // 5))
        return blocks[:start], [Section("Whole text", paragraphs_of(blocks[start:end]), is_headed=False)]
    parts = [_part_headings(headings, *pair, words_before) for pair in pairwise([-1, *starts])]
    cuts = [above[0].index if above else start for start, above in zip(starts, parts, strict=True)]
    stops = [*cuts[1:], matter.story_end(blocks, starts[-1] + 2)]
    titled_below = _titled_below(blocks, headings, starts)
    sections = []
    open_parts: dict[str, str] = {}  # by style, the outermost first
    for start, above, stop in zip(starts, parts, stops, strict=True):
        for heading in above:
            while heading.style in open_parts:
                open_parts.popitem()
            open_parts[heading.style] = unwrap(blocks[heading.index].text)
        title, body = _split_heading(blocks[start:stop], start in titled_below)
        sections.append(Section(title, body, ", ".join(open_parts.values()) or None))
    return blocks[: cuts[0]], _with_opening(matter.opening(blocks[: cuts[0]]), sections)


def paragraphs_of(blocks: Iterable[Block]) -> tuple[str, ...]:
    return tuple(unwrap(block.text) for block in blocks if not is_continuation(block))


def _part_headings(
    headings: Mapping[int, Heading], previous: int, start: int, words_before: Sequence[int]
) -> list[Heading]:
    """The headings of the volume and the part that the chapter at `start` opens, if it opens any."""
    found: dict[str, Heading] = {}
    nearest = start
    for index in range(start - 1, previous, -1):
        if words_before[start] - words_before[index + 1] > _LONGEST_PART_PAGE:
            break
        if (heading := headings.get(index)) and heading.is_part:
            # A second of the same style, or one far above, belongs to the table of contents.
            if heading.style in found or nearest - index > 6:
                break
            found[heading.style], nearest = heading, index
    return list(reversed(found.values()))


def _titled_below(blocks: Sequence[Block], headings: Mapping[int, Heading], starts: Sequence[int]) -> set[int]:
    """The chapters whose title is the block after their number, if that is the book's habit."""
    untitled = [i for i in starts if i in headings and not headings[i].has_title and i + 2 < len(blocks)]
    titled = {i for i in untitled if blocks[i + 1].level or looks_like_title(blocks[i + 1].text)}
    return titled - {start - 1 for start in starts} if len(titled) > 0.6 * len(untitled) else set()


def _split_heading(blocks: Sequence[Block], is_titled_below: bool) -> tuple[str, tuple[str, ...]]:
    """A chapter's title and its paragraphs. Text may start on the very line after the heading."""
    first, _, rest = blocks[0].text.strip().partition("\n")
    body = paragraphs_of(blocks[1:])
    is_wrapped_title = len(first) > 50 and len(rest) < _LONGEST_TITLE
    if is_titled_below:
        rest, body = body[0], body[1:]
    elif rest and not (blocks[0].level or looks_like_title(rest) or is_wrapped_title):
        rest, body = "", (unwrap(rest), *body)
    is_number_only = (heading := parse_heading(0, Block(first))) is not None and not heading.has_title
    joint = ": " if rest and is_number_only and first[-1].isalnum() else " "
    return unwrap(first + joint + rest), body


def _with_opening(opening: Sequence[Block], sections: list[Section]) -> list[Section]:
    """Story before the first heading is a chapter if it is long, and otherwise goes with the first."""
    if sum(block.words for block in opening) >= _SHORTEST_OPENING_CHAPTER:
        return [Section("Opening", paragraphs_of(opening), is_headed=False), *sections]
    return [replace(sections[0], paragraphs=paragraphs_of(opening) + sections[0].paragraphs), *sections[1:]]
