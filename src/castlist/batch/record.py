"""The file that marks a book as done. It says from what, and holds the book's share of the corpus's tables."""

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pyarrow
from pyarrow import parquet

from castlist.errors import CastlistError
from castlist.ingest.formats.dispatch import read_bytes
from castlist.io.folder import INDEX, file_hash
from castlist.views.analysis import Analysis
from castlist.views.tables import TABLES, type_of

RECORD = ".batch-record.zip"
_NOTE = "note.json"
_ARROW_TYPES = {"Int64": "int64", "float64": "float64", "bool": "bool", "string": "string"}


@dataclass(frozen=True)
class Entry:
    """A row of the catalogue. A book that has no results has only its `error`."""

    file: str
    title: str | None = None
    author: str | None = None
    words: int | None = None
    chapters: int | None = None
    characters: int | None = None
    leads: str | None = None
    seconds: float | None = None
    error: str | None = None
    words_left_out: int | None = None  # beyond front matter


def to_arrow(heading: list[str], rows: list[list[object]]) -> pyarrow.Table:
    columns = list(zip(*rows, strict=True)) or [()] * len(heading)
    return pyarrow.table(columns, pyarrow.schema([(name, _ARROW_TYPES[type_of(name)]) for name in heading]))


def pack_record(key: str, source: bytes, entry: Entry, analysis: Analysis, files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        note = {"stamp": _stamp(key, files[INDEX]), "source": file_hash(source), "entry": vars(entry)}
        archive.writestr(_NOTE, json.dumps(note))
        for name, rows_of in TABLES.items():
            heading, *rows = rows_of(analysis)
            with archive.open(f"{name}.parquet", "w") as file:
                parquet.write_table(to_arrow(["file", *map(str, heading)], [[entry.file, *row] for row in rows]), file)
    return content.getvalue()


def finished_entry(folder: Path, key: str, file: str) -> Entry | None:
    """If the folder holds a whole record of just this job."""
    try:
        with ZipFile(folder / RECORD) as archive:
            note = json.loads(archive.read(_NOTE))
            is_whole = archive.testzip() is None and "source" in note  # Reports from before that key hold comments.
        is_same = note["stamp"] == _stamp(key, (folder / INDEX).read_bytes()) and note["entry"]["file"] == file
    except (OSError, ValueError, KeyError, BadZipFile):
        return None
    return Entry(**note["entry"]) if is_whole and is_same else None


def is_made_from(folder: Path, book: Path) -> bool:
    """Whether the record says that the results are of this very file."""
    try:
        with ZipFile(folder / RECORD) as archive:
            return bool(json.loads(archive.read(_NOTE))["source"] == file_hash(read_bytes(book)))
    except (OSError, ValueError, KeyError, BadZipFile, CastlistError):
        return False


def read_share(folder: Path, table: str) -> pyarrow.Table:
    with ZipFile(folder / RECORD) as archive:
        return parquet.ParquetFile(io.BytesIO(archive.read(f"{table}.parquet"))).read()


def _stamp(key: str, index: bytes) -> str:
    return file_hash(key.encode() + index)
