"""Sentences for a user to label. This needs no PyTorch."""

from pathlib import Path

from castlist.errors import CastlistError
from castlist.ingest.sources import book_files
from castlist.io.spreadsheet import to_csv
from castlist.models.library import Models
from castlist.relations.own import candidates
from castlist.training.novels import read_novels


def export_candidates(novels: Path, out: Path, most: int) -> int:
    """Gives the number of sentences."""
    if out.exists():
        raise CastlistError(f"{out} exists, and may hold your labels. Choose another name.")
    rows = [
        (novel.key, a, b, "", sentence)
        for novel in read_novels(book_files(novels), Models())
        for a, b, sentence in candidates(novel.book, novel.cast, most)
    ]
    try:
        with out.open("xb") as file:
            file.write(to_csv(iter([("book", "a", "b", "label", "sentence"), *rows])))
    except OSError as error:
        raise CastlistError(f"Cannot write {out}: {error.strerror}. Choose another place.") from error
    return len(rows)
