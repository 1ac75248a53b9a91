"""An analysis as the files of a results folder."""

import io
import json
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from castlist.blas import one_thread
from castlist.io.correction_files import start_corrections
from castlist.io.destination import check_book, claimed, settings_for, write_files
from castlist.io.folder import FINDINGS, FORMAT, INDEX, File, file_hash
from castlist.io.gedcom import to_gedcom
from castlist.io.graph import to_gexf, to_graphml
from castlist.io.lock import writing_to
from castlist.io.review import render_review
from castlist.io.spreadsheet import to_csv
from castlist.io.word2vec import to_word2vec
from castlist.views.analysis import Analysis
from castlist.views.report.page import render_report
from castlist.views.tables import TABLES


def save(analysis: Analysis, folder: str | PathLike[str], *, full_text: bool | None = None) -> None:
    """Write the report, the tables and all that `load` needs. Earlier results are replaced whole or not at all.

    `full_text` says whether the report holds the book. By default it does if the settings and the earlier report agree.
    """
    folder = Path(folder)
    with claimed(folder):
        check_book(folder, analysis.text)
        settings = settings_for(folder, analysis.settings, full_text)
        write_files(folder, render_files(replace(analysis, settings=settings)))
        with writing_to(folder):
            start_corrections(folder, analysis.corrections)


@one_thread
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
        "files": {name: file_hash(data) for name, data in files.items()},
        **FINDINGS.dump_python(analysis, mode="json"),
    }
    return files | {INDEX: json.dumps(index, ensure_ascii=False, separators=(",", ":")).encode()}
