"""The books, the labels and the results that one scoring reads."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from castlist import CastlistError
from evaluation.files import LABELS, Row, read_rows
from evaluation.pdnc import PdncBook
from evaluation.results import Result


@dataclass
class Corpus:
    """A book goes by its path under `data`, and its results are at the same path under `results`."""

    data: Path
    results: Path
    labels: Path = LABELS

    def result(self, book: str) -> Result:
        """The book's results, read afresh."""
        return Result(self.results / book)

    def rows(self, name: str) -> list[Row]:
        """One of the project's own tables of labels."""
        return read_rows(self.labels / name)

    def pdnc_books(self) -> list[str]:
        """The paths of PDNC's texts."""
        folder = self.data / "gold/pdnc"
        names = sorted(path.parent.name for path in folder.glob("*/quotation_info.csv"))
        if not names:
            raise CastlistError(f"{folder} has no novels of PDNC. Give the data folder with --data.")
        return [f"gold/pdnc/{name}/{name}.txt" for name in names]

    @cached_property
    def pdnc(self) -> list[PdncBook]:
        fixes = self.rows("pdnc_fixes.tsv")
        return [
            PdncBook(self.data / book, [fix for fix in fixes if fix["book"] == Path(book).stem], self.result(book))
            for book in self.pdnc_books()
        ]


def novel(name: str) -> str:
    """The path of a book that a table of labels calls by its bare name."""
    return f"novels/{name}.txt"
