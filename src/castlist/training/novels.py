"""The books that training learns from, each with its cast and its speech."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from castlist.doc.book import Book
from castlist.doc.lookup import Lookup, name_key
from castlist.doc.people import Cast
from castlist.doc.quotes import Quote
from castlist.errors import CastlistError
from castlist.ingest.loader import read_book
from castlist.models.classifier import OnnxClassifier
from castlist.models.library import Models
from castlist.models.tasks import Task
from castlist.people.cast import find_cast
from castlist.people.detection import name_model
from castlist.people.reader.model import Reader
from castlist.people.speech import find_speech
from castlist.training.label_files import Labelled

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Novel:
    key: str  # the file's name, without its ending
    book: Book
    cast: Cast
    quotes: Sequence[Quote]

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.book.chapters, self.cast.characters)


def read_books(paths: Sequence[Path]) -> Iterator[tuple[str, Book]]:
    for number, path in enumerate(paths, 1):
        logger.info("Reading %s (%d of %d)", path.stem, number, len(paths))
        yield path.stem, read_book(path)


def read_novels(paths: Sequence[Path], models: Models) -> Iterator[Novel]:
    names = models.load(Task.NAMES, OnnxClassifier, name_model.LABELS)
    for key, book in read_books(paths):
        yield Novel(
            key,
            book,
            *find_speech(book, find_cast(book, names), models.load(Task.READER, Reader)),
        )


def rows_by_book(rows: Iterable[Labelled], paths: Sequence[Path], *, strict: bool = True) -> dict[Path, list[Labelled]]:
    """A book is called by its file's name, however typed. Unless `strict`, rows of other books are left out."""
    files = {file_key(name): path for path in paths for name in (path.name, path.stem)}
    found: dict[Path, list[Labelled]] = {}
    for row in rows:
        if path := files.get(file_key(row.book)):
            found.setdefault(path, []).append(row)
        elif strict:
            close = get_close_matches(file_key(row.book), files, n=1)
            hint = f"Did you mean '{files[close[0]].stem}'?" if close else "Give its file's name."
            raise CastlistError(f"{row.place}: the folder of novels has no '{row.book}'. {hint}")
    return found


def file_key(name: str) -> str:
    return name_key(name.replace("_", " "))
