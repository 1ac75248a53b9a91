"""Keep each results folder with its book when the corpus's files change their names."""

import logging
from collections.abc import Sequence
from pathlib import Path

from castlist.batch.record import is_made_from
from castlist.batch.shelf import folders_in, results_of
from castlist.ingest.formats.dispatch import read_bytes
from castlist.ingest.loader import book_from_bytes
from castlist.io.correction_files import has_corrections
from castlist.io.destination import earlier_text, free_name, holds_another_book
from castlist.io.likeness import clauses_of, likeness

logger = logging.getLogger(__name__)

_SAME_BOOK = 0.5  # the least likeness of a book that was renamed, and perhaps revised or converted


def follow_renames(corpus: Path, out: Path, books: Sequence[Path], headings: str | None) -> None:
    """`books` are relative to the corpus. Only folders with corrections are moved: the rest can be made again."""
    for book in books:
        _make_way(corpus / book, results_of(out, book), headings)
    shelf = results_of(out, Path())
    bookless = (each for each in folders_in(out) if not (corpus / each.relative_to(shelf)).exists())
    orphans = list(filter(has_corrections, bookless))
    if not orphans:
        return
    clauses = {folder: clauses_of(earlier_text(folder) or "") for folder in orphans}
    matches = []
    for book in (book for book in books if not results_of(out, book).exists()):
        own = clauses_of(_text_of(corpus / book, headings) or "")
        matches += [
            (score, folder, book) for folder in orphans if (score := likeness(own, clauses[folder])) >= _SAME_BOOK
        ]
    for _, folder, book in sorted(matches, reverse=True):
        if folder.exists() and not (results := results_of(out, book)).exists():
            results.parent.mkdir(parents=True, exist_ok=True)
            folder.rename(results)
            logger.warning(f"{book} is the book of {folder} under a new name. Its corrections are now in {results}.")
    for folder in filter(Path.exists, orphans):
        logger.warning(f"{folder} has corrections, but no book. Move them to their book's folder, or remove it.")


def _make_way(book: Path, results: Path, headings: str | None) -> None:
    """If the file is now another book, the earlier one's folder gets another name."""
    if not results.is_dir() or is_made_from(results, book):
        return
    if (text := _text_of(book, headings)) and holds_another_book(results, text):
        aside = results.rename(free_name(results.with_name(f"{results.name}-earlier")))
        logger.warning(f"{book} is now another book. The earlier one's results are in {aside}.")


def _text_of(book: Path, headings: str | None) -> str | None:
    try:
        return book_from_bytes(book.name, read_bytes(book), headings).text
    except Exception:  # Its own job will name the cause, and no one book may stop the batch.
        return None
