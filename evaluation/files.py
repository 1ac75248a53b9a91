"""Where the labels are, and how their files are read."""

import csv
import tomllib
import zipfile
from pathlib import Path
from typing import Any

from castlist import CastlistError

HOME = Path(__file__).resolve().parent
LABELS = HOME / "labels"
DEFAULT_DATA = HOME.parents[1] / "shared" / "data"

Row = dict[str, str]
Record = dict[str, Any]  # as JSON or TOML gives it


def read_rows(path: Path) -> list[Row]:
    """The rows of a CSV file, or of a TSV file, in which quotation marks are plain text."""
    if not path.is_file():
        raise CastlistError(f"{path} is missing. 'python -m evaluation editions' checks the data folder.")
    csv.field_size_limit(1 << 30)  # A row of PDNC may hold a whole chapter.
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".tsv":
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return list(csv.DictReader(file))


def read_label_set(path: Path) -> list[Record]:
    """The labels of each book in a folder or a zip file, in the order of the files' names."""
    folder = zipfile.Path(path) if path.suffix == ".zip" else path
    texts = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir() if file.name.endswith(".toml")}
    return [tomllib.loads(texts[name]) for name in sorted(texts)]
