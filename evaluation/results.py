"""One book's results, read as plain JSON, so that those of any version of castlist can be scored."""

import bisect
import json
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from castlist.training.letters import Letters
from evaluation.files import Record
from evaluation.names import fold

INDEX = "analysis.json"


class Result:
    """A book that failed reads as empty, and so scores as wrong."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.tables: dict[str, list[Record]] = defaultdict(list, json.loads(self._read(INDEX) or "{}"))
        uses = sorted(
            (count, fold(alias), character["id"])
            for character in self.tables["characters"]
            for alias, count in character["aliases"].items()
        )
        self._owners: dict[str, str] = {alias: owner for _, alias, owner in uses}
        self._characters = {row["id"]: row for row in self.tables["characters"]}
        self._relations = {frozenset((row["a"], row["b"])): row for row in self.tables["relations"]}

    def _read(self, name: str) -> str:
        path = self._folder / name
        return path.read_bytes().decode() if path.exists() else ""

    @cached_property
    def text(self) -> str:
        return self._read("text.txt")

    @cached_property
    def letters(self) -> Letters:
        return Letters(self.text)

    def entry_called(self, name: str) -> str | None:
        """The entry that is most often called by the name."""
        return self._owners.get(fold(name))

    def character(self, entry: str | None) -> Record:
        """The entry's row, which is empty if there is none."""
        return self._characters.get(entry, {})

    def relation(self, *entries: str | None) -> Record:
        """The row of two entries, which is empty if there is none."""
        return self._relations.get(frozenset(entries), {})

    def by_pair_and_chapter(self, table: str, column: str) -> dict[tuple[frozenset[str | None], int | None], float]:
        """One column of a table that has a row for a pair in a chapter."""
        return {(frozenset((row["a"], row["b"])), row["chapter"]): row[column] for row in self.tables[table]}

    def index_at(self, table: str, offset: int | None) -> int | None:
        """The number of the row that covers the offset, in an ordered table of spans."""
        if offset is None:
            return None
        rows = self.tables[table]
        index = bisect.bisect_right(rows, offset, key=lambda row: row["start"]) - 1
        return index if index >= 0 and offset < rows[index]["end"] else None

    def row_at(self, table: str, offset: int | None) -> Record:
        """The row that covers the offset, which is empty if there is none."""
        index = self.index_at(table, offset)
        return {} if index is None else self.tables[table][index]
