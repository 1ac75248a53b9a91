"""The list of the editions that are scored or trained on, and what a data folder has of them."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from castlist import CastlistError
from evaluation.files import HOME, read_rows

EDITIONS = HOME / "editions.tsv"


@dataclass(frozen=True)
class Edition:
    path: str  # under the data folder
    use: str
    sha256: str
    source: str
    licence: str


def read_editions(path: Path = EDITIONS) -> list[Edition]:
    """The rows of the list."""
    return [Edition(**row) for row in read_rows(path)]


def digest(path: Path) -> str:
    """A file's SHA-256. A folder's is that of what `sha256sum *` prints there, in the C locale."""
    if path.is_file():
        return hashlib.sha256(path.read_bytes()).hexdigest()
    names = sorted(file.name for file in path.iterdir() if not file.name.startswith("."))
    return hashlib.sha256("".join(f"{digest(path / name)}  {name}\n" for name in names).encode()).hexdigest()


def faults(editions: Iterable[Edition], data: Path) -> Iterator[str]:
    """A line for each edition that the data folder lacks, or has with other bytes."""
    for edition in editions:
        if not (data / edition.path).exists():
            yield f"missing: {edition.path}"
        elif digest(data / edition.path) != edition.sha256:
            yield f"different: {edition.path}"


def gather_training_books(editions: Sequence[Edition], data: Path, out: Path, *, copy: bool = False) -> int:
    """Fill a new folder with links to the books for training, or with copies. Gives their number."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise CastlistError(f"{out} is not an empty folder, and training would read all that it holds. Choose another.")
    books = [edition for edition in editions if edition.use == "train"]
    if found := list(faults(books, data)):
        raise CastlistError(f"Not all books are as listed ({found[0]}). 'python -m evaluation editions' names them.")
    out.mkdir(parents=True, exist_ok=True)
    for book in books:
        source = (data / book.path).absolute()
        if copy:
            shutil.copyfile(source, out / source.name)
        else:
            (out / source.name).symlink_to(source)
    return len(books)
