"""A batch's output folder: each book's results, the corpus's tables and the index page."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, fields
from pathlib import Path
from urllib.parse import quote

import pyarrow
from pyarrow import parquet

from castlist.batch.record import RECORD, Entry, read_share, to_arrow
from castlist.io.folder import CORRECTIONS, File
from castlist.io.lock import cannot_write, locked, writing_to
from castlist.io.staging import replacing
from castlist.views.pages import TEMPLATES
from castlist.views.report.page import page_style
from castlist.views.tables import TABLES

MARK, PAGE = "castlist-batch.json", "index.html"
_BOOKS, _TABLES = "books", "tables"
_FORMAT = 1
_ROWS_A_GROUP = 200_000


@contextmanager
def open_shelf(out: Path) -> Iterator[None]:
    """Refuses a folder in which something of the user's would be replaced, or another batch is at work."""
    with writing_to(out), locked(out, name=".lock"):
        if not (out / MARK).exists():
            if any((out / name).exists() for name in (PAGE, _BOOKS, _TABLES)):
                raise cannot_write(out, f"it has a {PAGE}, {_BOOKS} or {_TABLES} that no batch made")
            (out / MARK).write_text(json.dumps({"format": _FORMAT}), encoding="utf-8")
        yield


def results_of(out: Path, book: Path) -> Path:
    """`book` is relative to the corpus. Its suffix stays, so that two editions do not collide."""
    return out / _BOOKS / book


def folders_in(out: Path) -> list[Path]:
    """Every book's results folder, also those of books that have left the corpus."""
    marks = (path for path in (out / _BOOKS).rglob("*") if path.name in (RECORD, CORRECTIONS) and path.is_file())
    return sorted({path.parent for path in marks})


def write_summary(out: Path, entries: Mapping[Path, Entry]) -> None:
    """Made afresh from the books' records each time, so no book can be in it twice."""
    done = {book: entry for book, entry in entries.items() if entry.error is None}
    (out / _TABLES).mkdir(exist_ok=True)
    with replacing(out / _TABLES / "files.parquet") as draft:
        rows = [list(astuple(entry)) for entry in entries.values()]
        parquet.write_table(to_arrow([field.name for field in fields(Entry)], rows), draft)
    for name in TABLES:
        if done:
            with replacing(out / _TABLES / f"{name}.parquet") as draft:
                _join_shares([results_of(out, book) for book in done], name, draft)
        else:
            (out / _TABLES / f"{name}.parquet").unlink(missing_ok=True)
    page = TEMPLATES.get_template("index.html").render(
        style=page_style(),
        books={quote(os.fsencode((results_of(Path(), book) / File.REPORT).as_posix())): e for book, e in done.items()},
        failures={entry.file: _public_cause(entry) for entry in entries.values() if entry.error},
    )
    with replacing(out / PAGE) as draft:
        draft.write_bytes(page.encode())


def _public_cause(failure: Entry) -> str:
    """The page is made to be shared. Only a refusal of the book itself is sure to quote no path and no correction."""
    start = f"Cannot read {failure.file}: "
    if failure.error and failure.error.startswith(start):
        return failure.error
    return f"It was not analysed. The cause is in {_TABLES}/files.parquet."


def _join_shares(folders: Sequence[Path], table: str, path: Path) -> None:
    with parquet.ParquetWriter(path, read_share(folders[0], table).schema) as writer:
        waiting, rows = [], 0
        for folder in folders:
            waiting.append(read_share(folder, table))
            rows += len(waiting[-1])
            if rows >= _ROWS_A_GROUP or folder == folders[-1]:
                writer.write_table(pyarrow.concat_tables(waiting))
                waiting, rows = [], 0
