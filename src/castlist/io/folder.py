"""The results folder's files, and how they are read."""

import hashlib
import io
import json
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from castlist.doc.analysis import Findings
from castlist.doc.vectors import Vectors
from castlist.errors import CastlistError
from castlist.io.lock import locked
from castlist.io.staging import is_in_mid_swap, recover
from castlist.views.analysis import Analysis
from castlist.views.tables import TABLES


class File(StrEnum):
    TEXT = "text.txt"
    REPORT = "report.html"
    REVIEW = "review.txt"
    VECTORS = "vectors.npz"
    WORD2VEC = "vectors.bin"
    GRAPHML = "network.graphml"
    GEXF = "network.gexf"
    GEDCOM = "family.ged"


FORMAT = 2  # Each reads those before it: what has been added has a default.
INDEX = "analysis.json"
RESULT_FILES = (*File, *(f"{name}.csv" for name in TABLES), INDEX)
CORRECTIONS = "corrections.txt"  # the reader's own
LOGIT_CACHE = ".answers.npz"
FINDINGS = TypeAdapter(Findings)
_FEWEST_FILES = 8  # with the names of results; so many are no accident
_SWAP_SECONDS = 10


def file_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def earlier_index(folder: Path) -> dict[str, Any]:
    """The content of analysis.json, or nothing if that is missing, damaged or not castlist's."""
    try:
        index: dict[str, Any] = json.loads((folder / INDEX).read_bytes())
        is_later = index["format"] > FORMAT and "text_sha256" in index
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    if is_later:
        raise CastlistError(f"The results in {folder} are from a later castlist. Upgrade it.")
    return index if all(isinstance(index.get(key), dict) for key in ("files", "settings")) else {}


def holds_results(folder: Path) -> bool:
    """Whole or damaged."""
    return sum((folder / name).exists() for name in RESULT_FILES) >= _FEWEST_FILES or bool(earlier_index(folder))


def load(folder: str | PathLike[str]) -> Analysis:
    """The analysis that was saved in the folder."""
    folder = Path(folder)
    try:
        if is_in_mid_swap(folder):
            with locked(folder, _SWAP_SECONDS):  # The run may be alive.
                recover(folder, RESULT_FILES)
        if not holds_results(folder):
            raise CastlistError(f"{folder} holds no results of castlist. Give a results folder.")
        return _load(folder)
    except OSError as error:
        raise CastlistError(f"Cannot open {error.filename}: {error.strerror}. Mend that, and try again.") from error


def _load(folder: Path) -> Analysis:
    if not (index := earlier_index(folder)):
        _read(folder, INDEX)  # for the system's word on why it cannot be read
    try:
        findings = FINDINGS.validate_python(index)
    except ValueError as error:
        raise _damaged(folder, f"{INDEX} cannot be understood") from error
    text, packed = _read(folder, File.TEXT), _read(folder, File.VECTORS)
    if file_hash(text) != findings.text_sha256:
        raise _damaged(folder, f"{File.TEXT} was changed, so offsets no longer fit it")
    if file_hash(packed) != index["files"].get(File.VECTORS):
        raise _damaged(folder, f"{File.VECTORS} was changed")
    with np.load(io.BytesIO(packed)) as arrays:
        return Analysis(**vars(findings), text=text.decode(), vectors=Vectors(**arrays))


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except FileNotFoundError as error:
        raise _damaged(folder, f"{name} is missing") from error


def _damaged(folder: Path, cause: str) -> CastlistError:
    return CastlistError(f"The results in {folder} are damaged: {cause}. Analyse the book again into that folder.")
