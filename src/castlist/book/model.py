"""A book as the later stages see it."""

from dataclasses import dataclass
from functools import cached_property

from castlist.book.segments import find_quotations, find_sentences
from castlist.book.typography import straighten
from castlist.spans import Span, Spans


@dataclass(frozen=True)
class Chapter(Span):
    title: str
    part: str | None = None


@dataclass(frozen=True, eq=False)
class Book:
    """A text that never changes, and offsets into it. Headings lie outside `paragraphs`."""

    title: str
    author: str | None
    text: str
    chapters: tuple[Chapter, ...]
    paragraphs: Spans

    @cached_property
    def plain(self) -> str:
        """The text with straight quotation marks, at the same offsets. Stages read this one."""
        return straighten(self.text)

    @cached_property
    def sentences(self) -> Spans:
        return find_sentences(self.plain, self.paragraphs)

    @cached_property
    def quotations(self) -> Spans:
        """What stands between quotation marks, the marks left out."""
        return find_quotations(self.plain, self.paragraphs)
