"""The results folder."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from pydantic import TypeAdapter

from castlist.doc.analysis import Findings, text_hash
from castlist.doc.vectors import Vectors
from castlist.errors import CastlistError
from castlist.io.staging import recover, replace_files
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


FORMAT = 1
INDEX = "analysis.json"
RESULT_FILES = (*File, *(f"{name}.csv" for name in TABLES), INDEX)
CORRECTIONS = "corrections.txt"  # the reader's own: made once, and never written again
LOGIT_CACHE = ".answers.npz"
FINDINGS = TypeAdapter(Findings)


def write_files(folder: Path, contents: Mapping[str, bytes], corrections: str = "") -> None:
    check_folder(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        replace_files(folder, contents)
        with suppress(FileExistsError), (folder / CORRECTIONS).open("xb") as file:
            file.write(corrections.encode() or files("castlist.corrections").joinpath("blank.txt").read_bytes())
    except OSError as error:
        raise cannot_write(folder, error.strerror) from error


def check_folder(folder: Path) -> None:
    """Refuse a folder where a result would replace a file that the user made or edited."""
    try:
        if not next(path for path in (folder, *folder.absolute().parents) if path.exists()).is_dir():
            raise cannot_write(folder, "a file is in the way")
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
        raise cannot_write(folder, error.strerror) from error


def _files_written(folder: Path) -> dict[str, str]:
    try:
        return dict(_read_index(folder)["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def cannot_write(folder: Path, cause: str | None) -> CastlistError:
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
        findings = FINDINGS.validate_python(_read_index(folder))
        text = (folder / File.TEXT).read_bytes().decode()
        with np.load(folder / File.VECTORS) as arrays:
            vectors = Vectors(**arrays)
    except OSError as error:
        raise CastlistError(f"Cannot open {error.filename}: {error.strerror}. Give a results folder.") from error
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
        raise CastlistError(f"The results in {folder} are damaged. Analyse the book again.") from error
    if text_hash(text) != findings.text_sha256:
        raise CastlistError(f"{folder / File.TEXT} was changed, so offsets no longer fit it. Analyse the book again.")
    return Analysis(**vars(findings), text=text, vectors=vectors)
