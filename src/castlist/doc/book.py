"""A book as the later stages see it."""

from dataclasses import dataclass

from castlist.doc.omissions import Omission
from castlist.doc.spans import Span, Spans
from castlist.doc.tokens import Tokens


@dataclass(frozen=True)
class Chapter(Span):
    title: str
    part: str | None = None  # such as "Volume II"
    book: int = 0  # its index in a series


@dataclass(frozen=True)
class Instalment(Span):
    """One book of a series, or the only one."""

    title: str
    author: str | None


@dataclass(frozen=True, eq=False)
class Book:
    """A text that never changes, and offsets into it. Headings lie outside `paragraphs`."""

    title: str
    author: str | None
    text: str
    chapters: tuple[Chapter, ...]
    paragraphs: Spans
    instalments: tuple[Instalment, ...]
    plain: str  # the text at the same offsets, with speech in straight double marks; stages read this one
    tokens: Tokens
    sentences: Spans
    quotations: Spans  # what stands between quotation marks, the marks left out
    omissions: tuple[Omission, ...] = ()
