"""What stands between quotation marks. The text has straight ones."""

import re
from collections.abc import Iterator, Sequence

from castlist.spans import Span, Spans
from castlist.words import any_of

_OPENER = r"{mark}(?<![^\s(\[—].)(?=\S)"
_DOUBLE = re.compile(rf"""(?P<opens>{_OPENER.format(mark='"')})|"(?<! .)(?!\w)""")
_SINGLE = re.compile(rf"""(?P<opens>{_OPENER.format(mark="'")}(?!{any_of("elisions")}\b))|'(?<! .)(?!\w)""")


def find_quotations(text: str, paragraphs: Spans, books: Sequence[Span]) -> Spans:
    """The outermost quotations, in whichever mark each book of a series mostly opens them with."""
    marks = [_SINGLE if _openings(text, "'", book) > _openings(text, '"', book) else _DOUBLE for book in books]
    homes = Spans.over(books).locate(paragraphs.starts).tolist()
    return Spans.of(
        span
        for (start, end), home in zip(paragraphs, homes, strict=True)
        for span in _quotations(text, start, end, marks[home])
        if span[0] < span[1]
    )


def _openings(text: str, mark: str, book: Span) -> int:
    return len(re.compile(_OPENER.format(mark=mark) + "[A-Z]").findall(text, book.start, book.end))


def _quotations(text: str, start: int, end: int, marks: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    opened: int | None = None
    # A single mark after a letter may be an apostrophe. It closes only if the next mark opens, or none follows.
    perhaps: int | None = None
    for mark in marks.finditer(text, start, end):
        at = mark.start()
        closes_dash = opened is not None and text[at - 1] == "—" and not text[at + 1].isalnum()
        if mark["opens"] and not closes_dash:
            if opened is not None and perhaps is not None:
                yield opened, perhaps
                opened = None
            opened, perhaps = at + 1 if opened is None else opened, None
        elif opened is not None and marks is _SINGLE and text[at - 1].isalnum():
            perhaps = at
        elif opened is not None:
            yield opened, at
            opened = perhaps = None
    if opened is not None:
        yield opened, perhaps or end  # With no closing mark, the speech runs on into the next paragraph.


def double_quoted(text: str, quotations: Spans) -> str:
    """The text with double marks around the quotations and single ones inside them."""
    pieces, at = [], 0
    for start, end in quotations:
        if text[start - 1] == "'":
            closing = '"' if text[end] == "'" else text[end]
            pieces += [text[at : start - 1], '"', text[start:end].replace('"', "'"), closing]
            at = end + 1
    return "".join([*pieces, text[at:]])
