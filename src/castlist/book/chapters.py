"""Divide a document's blocks into the story's chapters, leaving out what is not story."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from castlist.book.document import Block
from castlist.book.headings import Heading, is_headed, is_title_case, looks_like_title, parse_heading
from castlist.book.numbering import numbered_chapters, reach
from castlist.book.typography import unwrap
from castlist.errors import CastlistError
from castlist.words import word_rows, word_set

_SHORTEST_TITLED_CHAPTER = 150
_SHORTEST_OPENING_CHAPTER = 400
_LONGEST_PART_PAGE = 120
_SHORTEST_PROSE = 12
_SENTENCE_END = re.compile(r"""[.!?…]["'”’]?$""")
_SPEECH = re.compile(r"""^["'“‘].*[,.!?]["'”’] \w""")


@dataclass(frozen=True)
class Section:
    """A chapter before it has offsets."""

    title: str
    paragraphs: tuple[str, ...]
    part: str | None = None
    is_headed: bool = True


def find_sections(blocks: Sequence[Block], pattern: re.Pattern[str] | None = None) -> list[Section]:
    """The chapters in order. With a pattern, the blocks whose first line it matches are their headings."""
    words_before = [0, *accumulate(block.words for block in blocks)]
    headings = {h.index: h for index, block in enumerate(blocks) if (h := parse_heading(index, block))}
    starts = _matching(blocks, pattern) if pattern else _chapter_starts(blocks, headings, words_before)
    end = _story_end(blocks, starts[-1] if starts else len(blocks) * 4 // 5)
    if not starts:
        return [Section("Whole text", _texts(blocks[_story_start(blocks[:end]) : end]), is_headed=False)]
    parts = _parts(blocks, headings, starts, words_before)
    cuts = [parts.get(start, start) for start in starts]
    titled_below = _titled_below(blocks, headings, starts)
    sections, labels = [], _PartLabels()
    for start, cut, stop in zip(starts, cuts, [*cuts[1:], end], strict=True):
        labels.enter([(headings[i].style, blocks[i]) for i in range(cut, start) if _is_part(headings.get(i))])
        title, body = _split_heading(blocks[start:stop], start in titled_below)
        sections.append(Section(title, body, labels.current()))
    return _with_opening(blocks[: cuts[0]], sections)


def _matching(blocks: Sequence[Block], pattern: re.Pattern[str]) -> list[int]:
    starts = [i for i, block in enumerate(blocks) if pattern.match(block.text.strip().split("\n", 1)[0])]
    if not starts:
        raise CastlistError(f"no paragraph starts with the heading pattern {pattern.pattern!r}. Check it.")
    return starts


def _chapter_starts(blocks: Sequence[Block], headings: dict[int, Heading], words_before: Sequence[int]) -> list[int]:
    """The format's own headings come first; then numbered lines; then titles that stand alone."""
    marked = [heading for heading in headings.values() if blocks[heading.index].level]
    numbered = numbered_chapters(marked, words_before)
    by_level = _marked_titles(blocks, words_before)
    if by_level and (not numbered or _is_part(numbered[0])):
        inside = numbered_chapters(list(headings.values()), words_before)
        if len(inside) <= len(by_level) or not all(_is_part(headings.get(index)) for index in by_level):
            return by_level
        numbered = inside
    numbered = numbered or numbered_chapters(list(headings.values()), words_before)
    if not numbered:
        return _lone_titles(blocks, words_before, str.isupper) or _lone_titles(
            blocks, words_before, lambda text: is_title_case(text) and text[-1].isalnum()
        )
    unnumbered = [i for i, block in enumerate(blocks) if is_headed(block, "unnumbered_chapters")]
    return _add_unnumbered([heading.index for heading in numbered], unnumbered, blocks, words_before)


def _add_unnumbered(
    numbered: list[int], unnumbered: list[int], blocks: Sequence[Block], words_before: Sequence[int]
) -> list[int]:
    """With prologues and the like, but not where one is a chapter's title or a line of the contents."""
    kept = set(numbered)
    merged = sorted({*numbered, *unnumbered})
    for index, following in pairwise([*merged, len(blocks)]):
        has_text = any(_is_prose(block) for block in blocks[index + 1 : min(following, index + 4)])
        if index not in kept and index - 1 not in kept and has_text:
            is_front = following <= numbered[0]
            if not is_front or re.match(r"\W*pr", blocks[index].text, re.I):
                kept.add(index)
    return sorted(kept)


def _marked_titles(blocks: Sequence[Block], words_before: Sequence[int]) -> list[int]:
    """The headings of the outermost level that has text of its own, and those above it that do."""
    marked = [i for i, block in enumerate(blocks) if block.level]
    with_text = [
        index
        for index, following in pairwise([*marked, len(blocks)])
        if any(map(_is_prose, blocks[index + 1 : following])) and not _is_matter(blocks[index])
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
        and not _is_matter(block)
    ]
    flush = [index for index in titles if not blocks[index].text[0].isspace()]
    titles = flush if len(flush) > 2 else titles
    starts = [
        index
        for index, following in pairwise([*titles, len(blocks)])
        if words_before[following] - words_before[index] >= _SHORTEST_TITLED_CHAPTER
    ]
    return starts if len(starts) > 2 and reach(starts, words_before) >= 0.6 else []


def _is_part(heading: Heading | None) -> bool:
    return heading is not None and heading.style in word_set("part_words")


def _parts(
    blocks: Sequence[Block], headings: dict[int, Heading], starts: Sequence[int], words_before: Sequence[int]
) -> dict[int, int]:
    """For each chapter that opens a volume or part, the block at which that one's heading stands."""
    opening = {}
    for previous, start in pairwise([-1, *starts]):
        styles = set()
        for index in range(start - 1, previous, -1):
            if words_before[start] - words_before[index + 1] > _LONGEST_PART_PAGE:
                break
            if _is_part(headings.get(index)):
                if headings[index].style in styles:
                    break
                styles.add(headings[index].style)
                opening[start] = index
    return opening


class _PartLabels:
    """The volume, book and part that the reader is in."""

    def __init__(self) -> None:
        self._open: dict[int, str] = {}

    def enter(self, headings: Sequence[tuple[str, Block]]) -> None:
        for style, block in headings:
            depth = min(word_rows("part_words")[0].index(style) // 2, 1)
            self._open = {outer: label for outer, label in self._open.items() if outer < depth}
            self._open[depth] = unwrap(block.text)

    def current(self) -> str | None:
        return ", ".join(self._open.values()) or None


def _titled_below(blocks: Sequence[Block], headings: dict[int, Heading], starts: Sequence[int]) -> set[int]:
    """The chapters whose title is the block after their number, if that is the book's habit."""
    untitled = [i for i in starts if i in headings and not headings[i].has_title and i + 2 < len(blocks)]
    titled = {i for i in untitled if blocks[i + 1].level or looks_like_title(blocks[i + 1].text)}
    return titled - {start - 1 for start in starts} if len(titled) > 0.6 * len(untitled) else set()


def _split_heading(blocks: Sequence[Block], titled_below: bool) -> tuple[str, tuple[str, ...]]:
    """A chapter's title and its paragraphs. Text may start on the very line after the heading."""
    first, _, rest = blocks[0].text.strip().partition("\n")
    body = _texts(blocks[1:])
    if titled_below:
        rest, body = body[0], body[1:]
    elif rest and not (blocks[0].level or looks_like_title(rest) or parse_heading(0, Block(first)) is None):
        if not _is_wrapped_title(first, rest):
            rest, body = "", (unwrap(rest), *body)
    number_only = (heading := parse_heading(0, Block(first))) is not None and not heading.has_title
    joint = ": " if rest and number_only and first[-1].isalnum() else " "
    return unwrap(first + joint + rest), body


def _is_wrapped_title(first: str, rest: str) -> bool:
    return len(first) > 50 and len(rest) < 300


def _with_opening(front: Sequence[Block], sections: list[Section]) -> list[Section]:
    """With any story that comes before the first heading: prose that no preface's heading claims."""
    start = _story_start(front)
    if any(is_headed(block, "front_matter") for block in front[: start + 1]) or start == len(front):
        return sections
    stop = next((i for i in range(start, len(front)) if is_headed(front[i], "front_matter")), len(front))
    opening = _texts(front[start:stop])
    if sum(block.words for block in front[start:stop]) >= _SHORTEST_OPENING_CHAPTER:
        return [Section("Opening", opening, is_headed=False), *sections]
    return [replace(sections[0], paragraphs=opening + sections[0].paragraphs), *sections[1:]]


def _story_start(blocks: Sequence[Block]) -> int:
    """The first block after the title page and the imprint."""
    return next((i for i, block in enumerate(blocks) if _is_prose(block) and not _is_imprint(block)), len(blocks))


def _story_end(blocks: Sequence[Block], last_start: int) -> int:
    later = range(last_start + 2, len(blocks))
    return next((index for index in later if is_headed(blocks[index], "back_matter")), len(blocks))


def _is_matter(block: Block) -> bool:
    return is_headed(block, "front_matter") or is_headed(block, "back_matter")


def _is_prose(block: Block) -> bool:
    text = block.text.strip()
    if block.level or text[:200].isupper():
        return False
    if block.words >= _SHORTEST_PROSE:
        return not is_title_case(text[:200])
    return bool(_SPEECH.match(text) or (_SENTENCE_END.search(text) and not is_title_case(text)))


def _is_imprint(block: Block) -> bool:
    text = unwrap(block.text).lower()
    return block.words < 120 and any(word in text for word in word_set("imprint_words"))


def _texts(blocks: Sequence[Block]) -> tuple[str, ...]:
    return tuple(unwrap(block.text) for block in blocks)
