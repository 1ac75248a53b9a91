"""Find the blocks at which chapters start."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from castlist.errors import CastlistError
from castlist.ingest.document import Block
from castlist.ingest.headings import Heading, is_headed, is_title_case
from castlist.ingest.matter import is_matter, is_prose
from castlist.ingest.numbering import numbered_chapters, reach

_SHORTEST_TITLED_CHAPTER = 150
_SHORTEST_MATCHED_CHAPTER = 15


def matching_starts(blocks: Sequence[Block], pattern: re.Pattern[str], words_before: Sequence[int]) -> list[int]:
    """The blocks whose first line the pattern matches, but for the lines of a table of contents."""
    starts = [i for i, block in enumerate(blocks) if pattern.match(block.text.strip().split("\n", 1)[0])]
    if not starts:
        raise CastlistError(f"no paragraph starts with the heading pattern {pattern.pattern!r}. Check it.")
    last_use = {blocks[index].text.strip(): index for index in starts}
    is_empty = [words_before[b] - words_before[a + 1] < _SHORTEST_MATCHED_CHAPTER for a, b in pairwise(starts)]
    listed = next((count for count, empty in enumerate(is_empty) if not empty), len(is_empty))
    contents = {i for i in starts[: listed + 1] if last_use[blocks[i].text.strip()] > i}
    return [index for index in starts if index not in contents] if len(contents) > 1 else starts


def chapter_starts(blocks: Sequence[Block], headings: Mapping[int, Heading], words_before: Sequence[int]) -> list[int]:
    """The format's own headings come first; then numbered lines; then titles that stand alone."""
    marked = numbered_chapters([h for h in headings.values() if blocks[h.index].level], words_before)
    numbered = numbered_chapters(list(headings.values()), words_before)
    titles = _marked_titles(blocks, words_before)
    if marked and not marked[0].is_part and (len(marked) >= len(numbered) or marked[0].style != numbered[0].style):
        numbered = marked
    elif (titles and len(numbered) <= len(titles)) or (titles and not numbered[0].is_chapter and not marked):
        return titles
    if not numbered:
        in_capitals = _lone_titles(blocks, words_before, str.isupper)
        return in_capitals or _lone_titles(blocks, words_before, lambda t: is_title_case(t) and t[-1].isalnum())
    return _with_unnumbered([heading.index for heading in numbered], blocks)


def _with_unnumbered(numbered: list[int], blocks: Sequence[Block]) -> list[int]:
    """With prologues and the like, but not where one is a chapter's title or a line of the contents."""
    kept = set(numbered)
    unnumbered = [i for i, block in enumerate(blocks) if is_headed(block, "unnumbered_chapters")]
    for index, following in pairwise([*sorted({*numbered, *unnumbered}), len(blocks)]):
        text = blocks[index + 1 : min(following, index + 4)]
        has_text = any(map(is_prose, text)) and not is_matter(text[0])
        is_in_place = index > numbered[0] or blocks[index].text.strip().lower().startswith("pr")
        if index - 1 not in kept and has_text and is_in_place:
            kept.add(index)
    return sorted(kept)


def _marked_titles(blocks: Sequence[Block], words_before: Sequence[int]) -> list[int]:
    """The headings of the outermost level that has text of its own, and those above it that do."""
    marked = [i for i, block in enumerate(blocks) if block.level]
    with_text = [
        index
        for index, following in pairwise([*marked, len(blocks)])
        if any(map(is_prose, blocks[index + 1 : following])) and not is_matter(blocks[index])
    ]
    for level in sorted({blocks[index].level for index in with_text}):
        own = [index for index in with_text if blocks[index].level == level]
        if reach(own, words_before) >= 0.5:
            return [index for index in with_text if index >= own[0] and blocks[index].level <= level]
    return []


def _lone_titles(blocks: Sequence[Block], words_before: Sequence[int], is_styled: Callable[[str], bool]) -> list[int]:
    """Unnumbered titles in one style, each with a chapter's worth of text under it."""
    titles = [
        index
        for index, block in enumerate(blocks)
        if block.words <= 12
        and (text := block.text.strip())[0].isalpha()
        and is_styled(text)
        and (index == 0 or not blocks[index - 1].text.endswith((",", ":")))  # a signature or a notice
        and not is_matter(block)
    ]
    flush = [index for index in titles if not blocks[index].text[0].isspace()]
    titles = flush if len(flush) > 2 else titles
    starts = [
        index
        for index, following in pairwise([*titles, len(blocks)])
        if words_before[following] - words_before[index] >= _SHORTEST_TITLED_CHAPTER
    ]
    return starts if len(starts) > 2 and reach(starts, words_before) >= 0.6 else []
