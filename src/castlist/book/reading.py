"""Read a book from its file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from castlist.book.chapters import Section, find_sections
from castlist.book.document import Document
from castlist.book.formats.text import read_text
from castlist.book.gutenberg import strip_gutenberg
from castlist.book.model import Book, Chapter
from castlist.book.typography import tidy
from castlist.errors import CastlistError
from castlist.spans import Spans


def read_book(path: Path) -> Book:
    try:
        return build_book(read_text(path.read_bytes()), path.stem.replace("_", " ").title())
    except OSError as error:
        raise CastlistError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except CastlistError as error:
        raise CastlistError(f"Cannot read {path}: {error}") from error


def build_book(document: Document, name: str) -> Book:
    document = strip_gutenberg(document)
    blocks = [tidied for block in document.blocks if (tidied := replace(block, text=tidy(block.text))).words]
    sections = find_sections(blocks) if blocks else []
    if not any(section.paragraphs for section in sections):
        raise CastlistError("it has no text. Check that it is the right file.")
    return _assemble(document.title or name, document.author, sections)


def _assemble(title: str, author: str | None, sections: Sequence[Section]) -> Book:
    pieces: list[str] = []
    chapters, paragraphs = [], []
    offset = 0
    for section in sections:
        start = offset
        if section.is_headed:
            pieces.append(section.title)
            offset += len(section.title) + 2
        for paragraph in section.paragraphs:
            pieces.append(paragraph)
            paragraphs.append((offset, offset + len(paragraph)))
            offset += len(paragraph) + 2
        chapters.append(Chapter(start, offset - 2, section.title, section.part))
    return Book(title, author, "\n\n".join(pieces) + "\n", tuple(chapters), Spans.of(paragraphs))
