"""From the lines of printed pages to paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, quantiles

from castlist.english.words import word_set
from castlist.ingest.document import Block
from castlist.ingest.formats.text import ends_sentence
from castlist.ingest.headings import parse_heading
from castlist.ingest.typography import LETTER

_BREAK = "\ufffe"  # PDFium's sign for a hyphen at the end of a line
_BROKEN_WORD = re.compile(rf"\b({LETTER}+)(?:{_BREAK}|-\n)({LETTER}+)")
_WORD = re.compile(rf"{LETTER}+(?:[-{_BREAK}]{LETTER}+)*")
_NUMBER = re.compile(r"\d+|^[ivxl]+$")
_EDGE_LINES = 2
_LONGEST_RUNNING_HEAD = 120
_INDENT = 5  # points


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    left: float
    right: float
    top: float  # the height of its start, upwards from the foot of the page
    bottom: float  # and of its end


Pages = Sequence[Sequence[Line]]


def without_furniture(pages: Pages) -> Pages:
    """Without running heads and page numbers: the heights at a page's edge whose words recur on pages nearby."""
    edges = [
        {
            line: (round(line.top), _wording(line))
            for line in _edge_lines(page)
            if len(line.text) < _LONGEST_RUNNING_HEAD
        }
        for page in pages
    ]
    used = Counter(round(line.top) for page in pages for line in page)
    recurring = Counter(
        key[0]
        for number, edge in enumerate(edges)
        for key in edge.values()
        if any(key in near.values() for near in (*edges[max(0, number - 2) : number], *edges[number + 1 : number + 3]))
    )
    heights = {height for height, count in recurring.items() if count > used[height] / 2}
    return [
        [line for line in page if line not in edge or edge[line][0] not in heights]
        for page, edge in zip(pages, edges, strict=True)
    ]


def _edge_lines(page: Sequence[Line]) -> list[Line]:
    by_height = sorted(page, key=lambda line: line.top)
    return by_height[:_EDGE_LINES] + by_height[-_EDGE_LINES:]


def _wording(line: Line) -> str:
    """The line without its page number. "Chapter 2" after "Chapter 1" is no repeat, so it keeps its own."""
    heading = parse_heading(0, Block(line.text))
    is_chapter = heading is not None and heading.style in word_set("chapter_words") and not heading.has_title
    return line.text if is_chapter else _NUMBER.sub("", line.text)


def paragraphs(pages: Pages) -> Iterator[tuple[int, str]]:
    """Each paragraph, and the page on which it starts."""
    lines = [(number, line) for number, page in enumerate(pages) for line in page]
    if not lines:
        return
    whole = " ".join(line.text for _, line in lines)
    words = Counter(_WORD.findall(whole.lower()))
    hyphenates = whole.count(_BREAK) > len(lines) / 100  # If not, lines break only at the words' own hyphens.
    margins = [_margins([line for page in pages[side::2] for line in page]) for side in (0, 1)]
    drops = [a.bottom - b.top for page in pages for a, b in pairwise(page)]
    leading = median(drops or [0])
    starts = [0] + [
        index
        for index, ((page, last), (next_page, line)) in enumerate(pairwise(lines), 1)
        if (page == next_page and last.bottom - line.top > 1.3 * leading)
        or _starts_paragraph(last, margins[page % 2], line, margins[next_page % 2])
    ]
    for start, end in pairwise([*starts, len(lines)]):
        text = "\n".join(line.text for _, line in lines[start:end])
        yield (
            lines[start][0],
            _BROKEN_WORD.sub(lambda match: _mend(match, words, hyphenates), text).replace(_BREAK, "-"),
        )


def _margins(lines: Sequence[Line]) -> tuple[float, float]:
    """Left and right. Facing pages often have different ones."""
    if len(lines) < 2:
        return (lines[0].left, lines[0].right) if lines else (0, 0)
    left = quantiles([line.left for line in lines], n=10, method="inclusive")[1]
    return left, quantiles([line.right for line in lines], n=10, method="inclusive")[-1]


def _starts_paragraph(last: Line, last_margins: tuple[float, float], line: Line, margins: tuple[float, float]) -> bool:
    if line.text[0].islower():
        return False
    width = margins[1] - margins[0]
    indent, last_indent = line.left - margins[0], last.left - last_margins[0]
    if indent > _INDENT and (indent > last_indent + _INDENT or ends_sentence(last.text)):
        return True
    letter = (line.right - line.left) / len(line.text) if line.top == line.bottom else width / 70
    room = last_margins[1] - last.right - letter * (len(line.text.split()[0]) + 1)
    return room > (0.03 if ends_sentence(last.text) else 0.15) * width


def _mend(match: re.Match[str], words: Counter[str], hyphenates: bool) -> str:
    """The hyphen stays if the book spells the word with one elsewhere, or if it joins two words."""
    joined, hyphenated = match[1] + match[2], f"{match[1]}-{match[2]}"
    if words[joined.lower()] or words[hyphenated.lower()]:
        return hyphenated if words[hyphenated.lower()] > words[joined.lower()] else joined
    are_words = all(len(part) > 2 and words[part.lower()] for part in match.groups())
    return hyphenated if are_words or not hyphenates or (match[2][0].isupper() and not joined.isupper()) else joined
