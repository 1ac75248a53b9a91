"""The reading stage: files, a string or a list of chapters become one book."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from string import capwords

from castlist.doc.book import Book, Chapter, Instalment
from castlist.doc.omissions import Omission
from castlist.doc.spans import Spans
from castlist.english.words import word_set
from castlist.errors import CastlistError
from castlist.ingest.cleaning import clean
from castlist.ingest.document import Block, Document
from castlist.ingest.formats.dispatch import read_bytes, read_document
from castlist.ingest.formats.text import parse_text
from castlist.ingest.front_matter import title_page
from castlist.ingest.garbling import repair
from castlist.ingest.gutenberg import strip_gutenberg
from castlist.ingest.language import check_english
from castlist.ingest.limits import MOST_BYTES, check_limit
from castlist.ingest.omissions import list_omissions
from castlist.ingest.sections import Division, Section, divide
from castlist.ingest.segmentation import segment
from castlist.ingest.sources import Paths, book_files
from castlist.ingest.typography import tidy, unwrap

_UNTITLED = "Untitled"


@dataclass(frozen=True)
class _Story:
    title: str
    author: str | None
    blocks: Sequence[Block]  # with those that are left out
    division: Division


def read_book(paths: Paths, headings: str | None = None) -> Book:
    """One file, or several as a series. `headings` is a regular expression for the chapters' headings."""
    stories, length = [], 0
    for path in book_files(paths):
        with naming_faults(path):
            stories.append(_story_in(path, read_bytes(path), headings))
            length += sum(len(block.text) for block in stories[-1].blocks)
            check_limit(length, MOST_BYTES, "characters in a series")
    return _assemble(stories)


def book_from_bytes(name: str, data: bytes, headings: str | None = None) -> Book:
    """The content of a file of this name."""
    with naming_faults(name):
        return _assemble([_story_in(Path(name), data, headings)])


def book_from_text(text: str, headings: str | None = None) -> Book:
    with naming_faults("the text"):
        check_limit(len(text), MOST_BYTES, "characters")
        return _assemble([_story(parse_text(text), _UNTITLED, headings)])


def book_from_chapters(chapters: Sequence[str]) -> Book:
    """Each string is one chapter, whatever headings it holds."""
    with naming_faults("the chapters"):
        if isinstance(chapters, str):
            raise CastlistError("they are one string. Pass a list of them, or pass it as text=....")
        check_limit(sum(map(len, chapters)), MOST_BYTES, "characters")
        cleaned = [clean(repair(parse_text(text).blocks)) for text in chapters]
        titles = [Block(f"Chapter {number}") for number in range(1, len(chapters) + 1)]
        sections = [Section(title.text, _kept(blocks), (title,)) for title, blocks in zip(titles, cleaned, strict=True)]
        _check(sections)
        blocks = [block for chapter in cleaned for block in chapter]
        return _assemble([_Story(_UNTITLED, None, blocks, Division(sections))])


@contextmanager
def naming_faults(source: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CastlistError(f"Cannot read {source}: {error.strerror}. Check the path.") from error
    except CastlistError as error:
        raise CastlistError(f"Cannot read {source}: {error}") from error


def _story_in(path: Path, data: bytes, headings: str | None) -> _Story:
    return _story(read_document(data, path.suffix.lower()), _name_of(path), headings)


def _name_of(path: Path) -> str:
    """Through bytes, since a locale that is not UTF-8 hands over the name's accents undecoded."""
    return capwords(path.stem.encode(errors="surrogateescape").decode(errors="replace").replace("_", " "))


def _story(document: Document, name: str, headings: str | None) -> _Story:
    document = strip_gutenberg(document)
    blocks = clean(repair(document.blocks))
    kept = _kept(blocks)
    division = divide(kept, headings, document.author) if kept else Division()
    _check(division.sections)
    printed_title, printed_author = title_page(division.front)
    title, author = _label(document.title) or _label(printed_title), _label(document.author) or _label(printed_author)
    return _Story(title or unwrap(tidy(name)), author, blocks, division)


def _kept(blocks: Sequence[Block]) -> tuple[Block, ...]:
    return tuple(block for block in blocks if not block.omitted)


def _label(text: str | None) -> str | None:
    label = unwrap(tidy(text or ""))
    if label.lower() in word_set("stand_in_metadata"):
        return None
    return (capwords(label) if label.isupper() else label) or None


def _check(sections: Sequence[Section]) -> None:
    paragraphs = [block.text for section in sections for block in section.body]
    if not paragraphs:
        raise CastlistError("it has no text. Check that it is the right one.")
    check_english(paragraphs)


def _assemble(stories: Sequence[_Story]) -> Book:
    """One text, with a blank line after each heading and paragraph."""
    pieces: list[str] = []
    instalments, chapters, paragraphs = [], [], []
    omissions: list[Omission] = []
    offset = 0
    for index, story in enumerate(stories):
        story_start = offset
        offsets: dict[Block, int] = {}
        for section in story.division.sections:
            start = offset
            if section.heading:
                offsets |= dict.fromkeys(section.heading, offset)
                pieces.append(section.title)
                offset += len(section.title) + 2
            for block in section.body:
                offsets[block] = offset
                pieces.append(paragraph := unwrap(block.text))
                paragraphs.append((offset, offset + len(paragraph)))
                offset += len(paragraph) + 2
            chapters.append(Chapter(start, offset - 2, section.title, section.part, index))
        instalments.append(Instalment(story_start, offset - 2, story.title, story.author))
        omissions += list_omissions(story.blocks, offsets, story.division.reasons, index, offset - 2)
    titles = list(dict.fromkeys(story.title for story in stories))
    title = titles[0] if len(titles) == 1 else f"{titles[0]} to {titles[-1]}"
    author = ", ".join(dict.fromkeys(story.author for story in stories if story.author)) or None
    book = segment(title, author, "\n\n".join(pieces) + "\n", chapters, Spans.of(paragraphs), instalments)
    return replace(book, omissions=tuple(omissions))
