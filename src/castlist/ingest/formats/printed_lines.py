"""The lines of a PDF's page, and where each stands once the page is turned upright."""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
from pypdfium2 import raw

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_WORD = re.compile(r"\S+")
_FEWEST_ROWS = 8  # to tell columns by
_NARROWEST_GUTTER = 8  # points

Box = tuple[float, float, float, float]  # left, bottom, right, top


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    left: float
    right: float
    top: float  # the height of its start, upwards from the foot of the page
    bottom: float  # and of its end
    size: float  # the height of its type
    initial_size: float  # and of its first letter


Pages = Sequence[Sequence[Line]]


def read_lines(page: pypdfium2.PdfPage) -> list[Line]:
    """PDFium orders the lines as the page is shown, so one that is shown on its side is turned first."""
    with closing(page.get_textpage()) as text:
        layer = _Layer(text)
        upright = -90 * layer.quarter_turns % 360
        if page.get_rotation() == upright:
            return layer.lines()
    page.set_rotation(upright)
    with closing(page.get_textpage()) as text:
        return _Layer(text).lines()


class _Layer:
    """A page's text."""

    def __init__(self, layer: pypdfium2.PdfTextPage) -> None:
        self._layer = layer
        self._text: str = layer.get_text_range()
        self._spans = [match.span() for match in _LINE.finditer(self._text)]
        longest = max(self._spans, key=lambda span: span[1] - span[0], default=(0, 0))
        angle = max(0.0, raw.FPDFText_GetCharAngle(layer, self._character(longest[0])))
        self.quarter_turns = round(angle / (math.pi / 2)) % 4

    def lines(self) -> list[Line]:
        """In the order of the file, but column after column where the file runs across two."""
        lines = [self._line(*span) for span in self._spans]
        if len(lines) < _FEWEST_ROWS:
            return lines
        middle = (min(line.left for line in lines) + max(line.right for line in lines)) / 2
        across = [span for span, line in zip(self._spans, lines, strict=True) if line.left < middle < line.right]
        samples = across[:: max(1, len(across) // _FEWEST_ROWS)]
        if len(samples) < _FEWEST_ROWS or sum(bool(self._gutter(*span, middle)) for span in samples) < 0.75 * len(
            samples
        ):
            return lines
        halves = [self._line(*half) for span in self._spans for half in self._gutter(*span, middle) or [span]]
        return sorted(halves, key=lambda line: line.left > middle - _NARROWEST_GUTTER)

    def _gutter(self, start: int, end: int, middle: float) -> list[tuple[int, int]]:
        """The two halves of a line that has a gap at `middle`, or nothing."""
        words = list(_WORD.finditer(self._text, start, end))
        cut = bisect_left(words, middle - _NARROWEST_GUTTER, key=lambda word: self._box(word.start())[0])
        if not 0 < cut < len(words):
            return []
        before, after = words[cut - 1].end(), words[cut].start()
        gap = self._box(after)[0] - self._box(before - 1)[2]
        return [(start, before), (after, end)] if gap >= _NARROWEST_GUTTER else []

    def _line(self, start: int, end: int) -> Line:
        """PDFium joins a hyphenated line to the next, so a line's two ends may be at different heights."""
        centre = (start + end) // 2
        first, last = self._box(start), self._box(end - 1)
        inner = self._box(centre - self._text[centre].isspace())
        size = max(inner[3] - inner[1], min(first[3] - first[1], last[3] - last[1]))
        return Line(self._text[start:end], first[0], last[2], first[1], last[1], size, first[3] - first[1])

    def _character(self, index: int) -> int:
        return max(0, int(raw.FPDFText_GetCharIndexFromTextIndex(self._layer, index)))

    def _box(self, index: int) -> Box:
        left, bottom, right, top = self._layer.get_charbox(self._character(index), loose=True)
        for _ in range(self.quarter_turns):
            left, bottom, right, top = -top, left, -bottom, right
        return left, bottom, right, top
