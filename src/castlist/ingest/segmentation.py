"""Cut a clean text into its words, sentences and quotations."""

from collections.abc import Sequence

from castlist.doc.book import Book, Chapter, Instalment
from castlist.doc.spans import Span, Spans
from castlist.doc.tokens import Tokens
from castlist.ingest.quotations import double_quoted, find_quotations
from castlist.ingest.sentences import find_sentences
from castlist.ingest.typography import straighten


def segment(
    title: str,
    author: str | None,
    text: str,
    chapters: Sequence[Chapter],
    paragraphs: Spans,
    instalments: Sequence[Instalment] = (),
) -> Book:
    """The book of a text whose chapters and paragraphs are known."""
    straight = straighten(text)
    quotations = find_quotations(straight, paragraphs, instalments or [Span(0, len(text))])
    plain = double_quoted(straight, quotations)
    return Book(
        title=title,
        author=author,
        text=text,
        chapters=tuple(chapters),
        paragraphs=paragraphs,
        instalments=tuple(instalments),
        plain=plain,
        tokens=Tokens.cut(plain),
        sentences=find_sentences(plain, paragraphs),
        quotations=quotations,
    )
