"""A CSV of labelled pairs or labelled sentences, as Excel saves it or a person types it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from castlist.errors import CastlistError
from castlist.ingest.formats.text import decode_file
from castlist.ingest.typography import straighten, tidy

NONE = "none"
_NEGATIVES = (NONE, "no", "n", "0", "false", "negative", "unrelated")
_HEADINGS = {"relation": "label", "type": "label", "text": "sentence", "passage": "sentence", "novel": "book"}
_NEEDED = ("book", "a", "b", "label")
_SEPARATOR_LINE = re.compile(r'\A"?sep=."?\s*\n', re.I)  # Excel's hint


@dataclass(frozen=True)
class Labelled:
    """Read "a is the `label` of b"."""

    place: str  # the file and the line
    book: str
    a: str
    b: str
    label: str
    sentence: str = ""
    tone: str = ""


def read_labels(path: Path) -> list[Labelled]:
    """The rows that have a label. Labels are in lower case, and every way to say "no" is `NONE`."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise CastlistError(f"{path} is a workbook. Save it as CSV.")
    rows = _parse(decode_file(path), str(path))
    if not rows:
        raise CastlistError(f"No row of {path} has a label. Fill in the label column.")
    return rows


def _parse(source: str, name: str) -> list[Labelled]:
    # A blank line stands in for the hint, so that lines keep their numbers.
    lines = io.StringIO(_SEPARATOR_LINE.sub("\n", io.StringIO(source, newline=None).read())).readlines()
    delimiter = max(",;\t", key=next(filter(str.strip, lines), "").count)
    records = (record for record in _records(lines, delimiter, name) if "".join(record[1]).strip())
    columns = [_HEADINGS.get(column := cell.strip().lower(), column) for cell in next(records, ("", [], ""))[1]]
    if missing := [column for column in _NEEDED if column not in columns]:
        raise CastlistError(f"{name} has no column '{missing[0]}'. Its first line must name {', '.join(_NEEDED)}.")
    rows = []
    for place, cells, typed in records:
        row = dict(zip(columns, map(_clean, cells), strict=False))
        if typed or "".join(cells[len(columns) :]).strip():
            if columns[-1] != "sentence":
                raise CastlistError(f"{place}: more cells than columns, or stray quotes. Put the sentence column last.")
            parts = typed.split(delimiter) if typed else [f" {cell}" for cell in cells]
            row["sentence"] = _clean(delimiter.join(parts[len(columns) - 1 :]))
        if not (label := row.get("label", "").casefold()):
            continue
        if empty := [column for column in _NEEDED if not row.get(column)]:
            raise CastlistError(f"{place}: the column '{empty[0]}' is empty. Fill it in.")
        a, b, sentence = (straighten(tidy(row.get(column, ""))) for column in ("a", "b", "sentence"))
        label = NONE if label in _NEGATIVES else label
        rows.append(Labelled(place, row["book"], a, b, label, sentence, row.get("tone", "")))
    return rows


def _records(lines: Sequence[str], delimiter: str, name: str) -> Iterator[tuple[str, list[str], str]]:
    """Each row's place and cells; and its line as typed, if its quotation marks are a sentence's and not CSV's."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while (first := reader.line_num) < len(lines):
        place = f"{name}, line {first + 1}"
        try:
            yield place, next(reader), ""
        except csv.Error as error:
            if reader.line_num > first + 1 or lines[first].count('"') % 2:
                raise CastlistError(f"{place}: a quotation mark is never closed. Mend it.") from error
            yield place, lines[first].split(delimiter), lines[first]


def _clean(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running a cell."""
    return " ".join(re.sub(r"^'(?=[=+@-])", "", cell).split())
