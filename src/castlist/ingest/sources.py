"""The files that a user means by one path or several."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from natsort import natsorted, ns

from castlist.english.words import word_set
from castlist.errors import CastlistError
from castlist.ingest.formats.dispatch import SUFFIXES
from castlist.ingest.formats.unpacked import is_unpacked_epub
from castlist.ingest.own_files import is_own_file

Paths = str | PathLike[str] | Sequence[str | PathLike[str]]


def book_files(paths: Paths) -> list[Path]:
    """Files in the order given, and a folder's in natural order: "Book 2" before "Book 10"."""
    given = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if not given:
        raise CastlistError("No book was given. Give a file or a folder.")
    if any(isinstance(path, str) and ("\n" in path or len(path) > 4096) for path in given):
        raise CastlistError("That is text, not a path. Pass it as text=..., or a list of chapters as chapters=[...].")
    try:
        return [file for path in map(Path, given) for file in _files_of(path)]
    except OSError as error:
        raise CastlistError(f"Cannot read {error.filename}: {error.strerror}. Check the path.") from error


def _files_of(path: Path) -> list[Path]:
    if not (files := books_in(path) if is_folder_of_books(path) else [path]):
        raise no_book(path)
    return files


def is_folder_of_books(path: Path) -> bool:
    """Whether the path is a folder, and not one that is itself a book."""
    return path.is_dir() and not is_unpacked_epub(path)


def no_book(folder: Path) -> CastlistError:
    return CastlistError(f"{folder} holds no book. Give a folder of txt, EPUB, HTML, Markdown, docx or PDF files.")


def books_in(folder: Path) -> list[Path]:
    """Books in formats that castlist cannot read are listed too: they get a refusal, and are not passed over."""
    suffixes = {*SUFFIXES, *word_set("other_formats")} - {".json", ".csv", ".xml"}
    is_results = (folder / "analysis.json").exists()
    files = [
        path
        for path in folder.iterdir()
        if ((path.is_file() and path.suffix.lower() in suffixes) or is_unpacked_epub(path))
        and not path.name.startswith((".", "~$"))
        and not (is_results and path.name in ("text.txt", "report.html", "review.txt", "corrections.txt"))
        and not is_own_file(path)
    ]
    return natsorted(sorted(files), key=lambda path: path.stem, alg=ns.IGNORECASE)
