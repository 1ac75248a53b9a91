"""A table as CSV that Excel and pandas both read right."""

import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_LONGEST_CELL = 16_000  # Excel spills a cell of over 32,767 UTF-16 units into new rows.


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8, and no cell that it would run as a formula."""
    table = io.StringIO()
    csv.writer(table).writerows([_as_text(cell) if type(cell) is str else cell for cell in row] for row in rows)
    return table.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    if len(cell) > _LONGEST_CELL:
        cell = f"{cell[:_LONGEST_CELL]}…"
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
