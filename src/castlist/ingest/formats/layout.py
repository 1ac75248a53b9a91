"""From the lines of printed pages to paragraphs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, quantiles

from castlist.ingest.formats.drop_capitals import join_drop_capitals
from castlist.ingest.formats.printed_lines import Line, Pages
from castlist.ingest.typography import LETTER
from castlist.ingest.wrapping import ends_sentence, is_message

_BREAK = "\ufffe"  # PDFium's sign for a hyphen at the end of a line
_BROKEN_WORD = re.compile(rf"\b({LETTER}+)(?:{_BREAK}|-\n)({LETTER}+)")
_WORD = re.compile(rf"{LETTER}+(?:[-{_BREAK}]{LETTER}+)*")
_INDENT = 5  # points

Margins = tuple[float, float]  # left and right


def paragraphs(pages: Pages, size: float) -> Iterator[tuple[int, str]]:
    """Each paragraph, and the page on which it starts. `size` is that of the text's type."""
    whole = " ".join(line.text for page in pages for line in page)
    words = Counter(_WORD.findall(whole.lower()))
    repeated = {word for word, count in words.items() if count > 1}
    columns = [
        (number, place, column)
        for number, page in enumerate(pages)
        for place, column in _columns(join_drop_capitals(page, size, repeated))
    ]
    lines = [(number, line) for number, _, column in columns for line in column]
    if not lines:
        return
    hyphenates = whole.count(_BREAK) > len(lines) / 100  # If not, lines break only at the words' own hyphens.
    margins = _margins_of_lines(columns)
    drops = {b: a.bottom - b.top for _, _, column in columns for a, b in pairwise(column)}
    leading = median(drops.values() or [0])
    starts = [0] + [
        index
        for index, ((_, last), (_, line)) in enumerate(pairwise(lines), 1)
        if drops.get(line, 0) > 1.3 * leading or _starts_paragraph(last, margins[last], line, margins[line])
    ]
    for start, end in pairwise([*starts, len(lines)]):
        text = "\n".join(line.text for _, line in lines[start:end])
        yield (
            lines[start][0],
            _BROKEN_WORD.sub(lambda match: _mend(match, words, hyphenates), text).replace(_BREAK, "-"),
        )


def _columns(page: Sequence[Line]) -> list[tuple[int, list[Line]]]:
    """Each column, after its place from the left.

    One starts where the text goes back up the page, to the right of the one before. Under a heading that
    runs across the page, they start again from the left.
    """
    columns: list[tuple[int, list[Line]]] = []
    for line in page:
        place, column = columns[-1] if columns else (0, [])
        above = column[-5:]
        is_higher = bool(above) and line.top > above[-1].bottom + 2 * line.size
        if not above or (place and line.right < median(each.left for each in above)):
            columns.append((0, []))
        elif is_higher and line.left > median(each.right for each in above):
            columns.append((place + 1, []))
        columns[-1][1].append(line)
    return columns


def _margins_of_lines(columns: Sequence[tuple[int, int, list[Line]]]) -> dict[Line, Margins]:
    """Each column has its own, and facing pages often have different ones."""
    alike: dict[tuple[int, int], list[Line]] = defaultdict(list)
    for page, place, column in columns:
        alike[page % 2, place] += column
    return {line: margins for lines in alike.values() for margins in [_margins(lines)] for line in lines}


def _margins(lines: Sequence[Line]) -> Margins:
    if len(lines) < 2:
        return lines[0].left, lines[0].right
    left = quantiles([line.left for line in lines], n=10, method="inclusive")[1]
    return left, quantiles([line.right for line in lines], n=10, method="inclusive")[-1]


def _starts_paragraph(last: Line, last_margins: Margins, line: Line, margins: Margins) -> bool:
    if line.text[0].islower():
        return False
    if is_message(line.text) and is_message(last.text):
        return True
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
