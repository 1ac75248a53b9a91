"""The results folder."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from pydantic import TypeAdapter

from castlist.analysis import Analysis, Findings, text_hash
from castlist.errors import CastlistError
from castlist.output.gedcom import to_gedcom
from castlist.output.graph import to_gexf, to_graphml
from castlist.output.review import blank_corrections, render_review
from castlist.output.spreadsheet import to_csv
from castlist.output.staging import recover, replace_files
from castlist.output.word2vec import to_word2vec
from castlist.report.page import render_report
from castlist.tables import TABLES
from castlist.trajectories.vectors import Vectors

FORMAT = 1
INDEX, TEXT, VECTORS, REPORT = "analysis.json", "text.txt", "vectors.npz", "report.html"
CORRECTIONS = "corrections.txt"  # the reader's own: made once, and never written again
_FINDINGS = TypeAdapter(Findings)


def _table(name: str, analysis: Analysis) -> bytes:
    return to_csv(TABLES[name](analysis))


def _vectors(analysis: Analysis) -> bytes:
    file = io.BytesIO()
    np.savez(file, **vars(analysis.vectors))
    return file.getvalue()


_WRITERS: Mapping[str, Callable[[Analysis], bytes]] = {
    TEXT: lambda analysis: analysis.text.encode(),
    REPORT: lambda analysis: render_report(analysis).encode(),
    "review.txt": lambda analysis: render_review(analysis).encode(),
    VECTORS: _vectors,
    "vectors.bin": to_word2vec,
    "network.graphml": to_graphml,
    "network.gexf": to_gexf,
    "family.ged": to_gedcom,
    **{f"{name}.csv": partial(_table, name) for name in TABLES},
}
RESULT_FILES = (*_WRITERS, INDEX)


def save(analysis: Analysis, folder: str | PathLike[str]) -> None:
    """Write the report, the tables and all that `load` needs. Earlier results are replaced whole or not at all."""
    folder = Path(folder)
    check_folder(folder)
    contents = {name: write(analysis) for name, write in _WRITERS.items()}
    index = {
        "format": FORMAT,
        "seed": analysis.settings.seed,
        "files": {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()},
        **_FINDINGS.dump_python(analysis, mode="json"),
    }
    contents[INDEX] = json.dumps(index, ensure_ascii=False, separators=(",", ":")).encode()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        replace_files(folder, contents)
        with suppress(FileExistsError), (folder / CORRECTIONS).open("xb") as file:
            file.write((analysis.corrections or blank_corrections()).encode())
    except OSError as error:
        raise _cannot_write(folder, error.strerror) from error


def check_folder(folder: Path) -> None:
    """Refuse a folder where a result would replace a file that the user made or edited."""
    try:
        if not next(path for path in (folder, *folder.absolute().parents) if path.exists()).is_dir():
            raise _cannot_write(folder, "a file is in the way")
        recover(folder, RESULT_FILES)
        ours = _files_written(folder)
        for path in (folder / name for name in RESULT_FILES if (folder / name).exists()):
            is_ours = bool(ours) if path.name == INDEX else ours.get(path.name) == _hash(path)
            if not is_ours:
                raise CastlistError(
                    f"{path} is not as castlist wrote it, and would be overwritten. "
                    "Rename it, or choose another output folder."
                )
    except OSError as error:
        raise _cannot_write(folder, error.strerror) from error


def _files_written(folder: Path) -> dict[str, str]:
    try:
        return dict(_read_index(folder)["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _cannot_write(folder: Path, cause: str | None) -> CastlistError:
    return CastlistError(f"Cannot write to {folder}: {cause}. Mend that, or choose another output folder.")


def _read_index(folder: Path) -> Any:
    index = json.loads((folder / INDEX).read_bytes())
    if index["format"] > FORMAT and "text_sha256" in index:
        raise CastlistError(f"The results in {folder} are from a later castlist. Upgrade it.")
    return index


def load(folder: str | PathLike[str]) -> Analysis:
    """The analysis that was saved in the folder."""
    folder = Path(folder)
    try:
        recover(folder, RESULT_FILES)
        findings = _FINDINGS.validate_python(_read_index(folder))
        text = (folder / TEXT).read_bytes().decode()
        with np.load(folder / VECTORS) as arrays:
            vectors = Vectors(**arrays)
    except OSError as error:
        raise CastlistError(f"Cannot open {error.filename}: {error.strerror}. Give a results folder.") from error
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
        raise CastlistError(f"The results in {folder} are damaged. Analyse the book again.") from error
    if text_hash(text) != findings.text_sha256:
        raise CastlistError(f"{folder / TEXT} was changed, so offsets no longer fit it. Analyse the book again.")
    return Analysis(**vars(findings), text=text, vectors=vectors)
