"""A book as the later stages see it."""

from dataclasses import dataclass
from functools import cached_property

from castlist.book.quotations import double_quoted, find_quotations
from castlist.book.sentences import find_sentences
from castlist.book.tokens import Tokens
from castlist.book.typography import straighten
from castlist.spans import Span, Spans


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
    instalments: tuple[Instalment, ...] = ()

    @cached_property
    def plain(self) -> str:
        """The text at the same offsets, with speech in straight double marks. Stages read this one."""
        return double_quoted(straighten(self.text), self.quotations)

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens.cut(self.plain)

    @cached_property
    def sentences(self) -> Spans:
        return find_sentences(self.plain, self.paragraphs)

    @cached_property
    def quotations(self) -> Spans:
        """What stands between quotation marks, the marks left out."""
        return find_quotations(straighten(self.text), self.paragraphs, self.instalments or [Span(0, len(self.text))])
