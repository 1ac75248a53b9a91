"""Run the stages in order."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from os import PathLike
from pathlib import Path

from castlist.blas import one_thread
from castlist.doc.analysis import text_hash
from castlist.doc.book import Book
from castlist.errors import NOTICE
from castlist.ingest.omissions import omissions_line
from castlist.ingest.sources import Paths
from castlist.io.correction_files import (
    Given,
    gather_corrections,
    keep_copy,
    read_given,
    start_corrections,
    warn_of_dropped,
)
from castlist.io.destination import check_book, check_files, claimed, settings_for, write_files
from castlist.io.folder import LOGIT_CACHE
from castlist.io.lock import writing_to
from castlist.io.writer import render_files
from castlist.models.cache import LogitCache
from castlist.settings import Settings
from castlist.signals.embeddings.trainer import load_kernel
from castlist.signals.slices import cut_slices
from castlist.stages import Stages
from castlist.views.analysis import Analysis

logger = logging.getLogger(__name__)


def analyze(
    path: Paths | None = None,
    out: str | PathLike[str] | None = None,
    *,
    text: str | None = None,
    chapters: Sequence[str] | None = None,
    settings: Settings | None = None,
    corrections: str | PathLike[str] | None = None,
    models: str | PathLike[str] | None = None,
    full_text: bool | None = None,
) -> Analysis:
    """Analyse a book, and with `out` write the report and the tables to that folder.

    `path` is a file; or several, or a folder, for a series. Or give the `text` itself, or its `chapters`.
    `corrections` is a corrections file, which is applied after those in `out`.
    `models` is a folder that `castlist train` wrote.
    `full_text` says whether the report holds the book. By default it does if the settings and the earlier report agree.
    Raises `CastlistError` for a fault in the input.
    """
    logger.info("Reading the book")
    settings = settings or Settings()
    if out is None:
        stages = Stages(settings_for(None, settings, full_text), corrections, models)
        return run(stages, stages.read(path, text=text, chapters=chapters))
    folder = Path(out)
    given = None if corrections is None else read_given(Path(corrections))
    with claimed(folder):
        with writing_to(folder):
            applied = gather_corrections(folder, given)
        cache = LogitCache(folder / LOGIT_CACHE)
        stages = Stages(settings_for(folder, settings, full_text), applied, models, cache=cache)
        book = stages.read(path, text=text, chapters=chapters)
        check_book(folder, book.text)
        check_files(folder)
        warn_of_dropped(folder, applied)
        analysis = run(stages, book)
        _write(folder, analysis, given, cache)
    for line in applied.lines:
        logger.log(NOTICE, f"Applied {line.place}: {line}")
    return analysis


def _write(folder: Path, analysis: Analysis, given: Given | None, cache: LogitCache) -> None:
    logger.info("Writing the report")
    write_files(folder, render_files(analysis))
    with writing_to(folder):
        if given:
            keep_copy(folder, given)
        start_corrections(folder)
    with suppress(OSError):  # It only saves time.
        (folder / LOGIT_CACHE).write_bytes(cache.dump())


@one_thread
def run(stages: Stages, book: Book) -> Analysis:
    cut_slices(book, stages.settings)  # Too many slices are refused before the slow work.
    if left_out := omissions_line(book.omissions):
        logger.info(left_out)
    logger.info("Finding the cast")
    named = stages.cast(book)
    logger.info("Working out who says what")
    cast, quotes = stages.speech(book, named)
    logger.info("Tracing trajectories and reading for relations")
    load_kernel()
    with ThreadPoolExecutor(1) as pool:  # The kernel and the models work outside the interpreter's lock.
        tracing = pool.submit(stages.trajectories, book, cast)
        survey = stages.survey(book, cast, quotes)
        meetings = stages.meetings(survey)
        turning_points = pool.submit(lambda: stages.turning_points(survey, meetings, tracing.result()))
        found, own_relations = stages.relations(survey), stages.own_relations(book, cast)
    return Analysis(
        version=version("castlist"),
        settings=stages.settings,
        models=stages.fingerprints,
        text_sha256=text_hash(book.text),
        corrections=stages.corrections.source,
        title=book.title,
        author=book.author,
        books=book.instalments,
        chapters=book.chapters,
        omissions=book.omissions,
        doubts=cast.doubts,
        characters=cast.characters,
        mentions=cast.mentions,
        quotes=quotes,
        narrators=cast.narrators,
        relations=found.relations,
        contradictions=found.contradictions,
        own_relations=own_relations,
        interactions=meetings.interactions,
        tones=meetings.tones,
        trajectories=tracing.result().trajectories,
        turning_points=turning_points.result(),
        text=book.text,
        vectors=tracing.result().vectors,
    )
