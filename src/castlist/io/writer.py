"""An analysis as the files of a results folder."""

import hashlib
import io
import json
from os import PathLike
from pathlib import Path

import numpy as np

from castlist.io.folder import FINDINGS, FORMAT, INDEX, File, write_files
from castlist.io.gedcom import to_gedcom
from castlist.io.graph import to_gexf, to_graphml
from castlist.io.review import render_review
from castlist.io.spreadsheet import to_csv
from castlist.io.word2vec import to_word2vec
from castlist.views.analysis import Analysis
from castlist.views.report.page import render_report
from castlist.views.tables import TABLES


def save(analysis: Analysis, folder: str | PathLike[str]) -> None:
    """Write the report, the tables and all that `load` needs. Earlier results are replaced whole or not at all."""
    write_files(Path(folder), render_files(analysis), analysis.corrections)


def render_files(analysis: Analysis) -> dict[str, bytes]:
    vectors = io.BytesIO()
    np.savez(vectors, **vars(analysis.vectors))
    files: dict[str, bytes] = {
        File.TEXT: analysis.text.encode(),
        File.REPORT: render_report(analysis).encode(),
        File.REVIEW: render_review(analysis).encode(),
        File.VECTORS: vectors.getvalue(),
        File.WORD2VEC: to_word2vec(analysis),
        File.GRAPHML: to_graphml(analysis),
        File.GEXF: to_gexf(analysis),
        File.GEDCOM: to_gedcom(analysis),
        **{f"{name}.csv": to_csv(rows_of(analysis)) for name, rows_of in TABLES.items()},
    }
    index = {
        "format": FORMAT,
        "seed": analysis.settings.seed,
        "files": {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
        **FINDINGS.dump_python(analysis, mode="json"),
    }
    return files | {INDEX: json.dumps(index, ensure_ascii=False, separators=(",", ":")).encode()}
