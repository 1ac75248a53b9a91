"""What a printed page holds besides its text: running heads, page numbers and footnotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from castlist.english.words import word_set
from castlist.ingest.document import Block
from castlist.ingest.formats.printed_lines import Line, Pages
from castlist.ingest.headings import is_title_case, parse_heading

_NUMBER = re.compile(r"\d+|^[ivxl]+$")
_NOTE_MARK = re.compile(r"(\d{1,3}(?!\d)|[*†‡]+)[.)]? ?\D")
_EDGE_LINES = 2
_LONGEST_RUNNING_HEAD = 120
_CLOSE = 1.8  # the distance between lines of one text, in heights of their type
_SMALLER, _LARGER = 0.92, 1.15  # than the type of the text


def type_size(pages: Pages) -> float:
    """The size in which most of the book is set."""
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def find_furniture(pages: Pages, size: float) -> set[Line]:
    """Running heads and page numbers."""
    edges = list(map(_edge_lines, pages))
    worded = [[line for line in edge if _may_be_head(line, page)] for page, edge in zip(pages, edges, strict=True)]
    return _running_heads(pages, worded) | _page_numbers(edges, size)


def _edge_lines(page: Sequence[Line]) -> list[Line]:
    """The short lines at the head and the foot, but for "Chapter" alone and the number under it."""
    by_height = sorted(page, key=lambda line: line.top)
    pairs = pairwise(by_height[-_EDGE_LINES - 1 :])
    heading = {line for pair in pairs if pair[1].text.lower() in word_set("chapter_words") for line in pair}
    edge = dict.fromkeys(by_height[:_EDGE_LINES] + by_height[-_EDGE_LINES:])
    return [line for line in edge if len(line.text) < _LONGEST_RUNNING_HEAD and line not in heading]


def _is_number(line: Line) -> bool:
    return line.text.isdecimal() and len(line.text) < 7


def _may_be_head(line: Line, page: Sequence[Line]) -> bool:
    """A line of prose that touches the next is text, however often it comes."""
    touches = any(1 < abs(other.top - line.top) < _CLOSE * line.size for other in page)
    return not _is_number(line) and (not touches or is_title_case(line.text) or any(map(str.isdecimal, line.text)))


def _running_heads(pages: Pages, edges: Pages) -> set[Line]:
    """The lines at those heights where the words recur on pages nearby."""
    keys = [{(round(line.top), _wording(line)) for line in edge} for edge in edges]
    used = Counter(round(line.top) for page in pages for line in page if not _is_number(line))
    recurring = Counter(
        key[0]
        for number, own in enumerate(keys)
        for key in own
        if any(key in near for near in (*keys[max(0, number - 2) : number], *keys[number + 1 : number + 3]))
    )
    return {line for edge in edges for line in edge if recurring[round(line.top)] > used[round(line.top)] / 2}


def _wording(line: Line) -> str:
    """The line without its page number. "Chapter 2" after "Chapter 1" is no repeat, so it keeps its own."""
    heading = parse_heading(0, Block(line.text))
    is_chapter = heading is not None and heading.style in word_set("chapter_words") and not heading.has_title
    return line.text if is_chapter else _NUMBER.sub("", line.text)


def _page_numbers(edges: Pages, size: float) -> set[Line]:
    """Numbers alone, at a height where they keep step with the pages. Chapters' numbers fall behind."""
    by_height: dict[int, dict[int, Line]] = defaultdict(dict)
    for page, edge in enumerate(edges):
        for line in filter(_is_number, edge):
            by_height[round(line.top)][page] = line
    found: dict[int, Line] = {}
    for _, lines in sorted(by_height.items()):  # A page has one number, and of two it is the lower.
        leads = [int(line.text) - page for page, line in lines.items()]
        keeps_step = len(leads) > 1 and sum(a == b for a, b in pairwise(leads)) >= 0.8 * (len(leads) - 1)
        for page, line in lines.items():
            near = next((other for other in (page - 1, page + 1) if other in found), None)
            follows_on = near is not None and int(found[near].text) - near == int(line.text) - page
            if (keeps_step or follows_on) and line.size < _LARGER * size:
                found.setdefault(page, line)
    return set(found.values())


def split_footnotes(pages: Pages, size: float) -> Iterator[tuple[list[Line], str]]:
    """Each page's text without the marks of its notes, and those notes."""
    runs_over = False
    for page in pages:
        start = _first_note_line(page, size, runs_over)
        text, notes = list(page[:start]), page[start:]
        for mark in filter(None, (_NOTE_MARK.match(line.text) for line in notes)):
            if (marked := _marked_line(text, mark[1])) is not None:
                text[marked] = replace(text[marked], text=_in_text(mark[1]).sub("", text[marked].text, count=1))
        runs_over = bool(notes) and notes[-1].text[-1] not in ".!?)\"'”’"
        yield text, "\n".join(line.text for line in notes)


def _first_note_line(page: Sequence[Line], size: float, runs_over: bool) -> int:
    """Notes stand at the foot and start with a mark. They are in small type, or set apart with their mark above."""
    small = len(page)
    while small and page[small - 1].size < _SMALLER * size:
        small -= 1
    if small and runs_over and small < len(page):
        return small
    for index in range(max(1, min(small, len(page) - 8)), len(page)):
        if mark := _NOTE_MARK.match(page[index].text):
            is_apart = page[index - 1].bottom - page[index].top > _CLOSE * size
            if (index >= small > 0) or (is_apart and _marked_line(page[:index], mark[1]) is not None):
                return index
    return len(page)


def _in_text(mark: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?<=[^\W\d])|(?<=[^\d\s][.,;:!?”’\"']) ?){re.escape(mark)}(?![\w*])")


def _marked_line(lines: Sequence[Line], mark: str) -> int | None:
    return next((index for index, line in enumerate(lines) if _in_text(mark).search(line.text)), None)
