"""Run the stages in order."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from os import PathLike
from pathlib import Path

from threadpoolctl import threadpool_limits

from castlist.doc.analysis import text_hash
from castlist.doc.book import Book
from castlist.ingest.omissions import omissions_line
from castlist.ingest.sources import Paths
from castlist.io.folder import CORRECTIONS, LOGIT_CACHE, check_folder
from castlist.io.writer import save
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
) -> Analysis:
    """Analyse a book, and with `out` write the report and the tables to that folder.

    `path` is a file; or several, or a folder, for a series. Or give the `text` itself, or its `chapters`.
    `corrections` is a corrections file; by default, the one in `out`.
    `models` is a folder that `castlist train` wrote. Raises `CastlistError` for a fault in the input.
    """
    logger.info("Reading the book")
    if corrections is None and out is not None and Path(out, CORRECTIONS).is_file():
        corrections = Path(out, CORRECTIONS)
    cache = LogitCache(None if out is None else Path(out, LOGIT_CACHE))
    stages = Stages(settings, corrections, models, cache=cache)
    book = stages.read(path, text=text, chapters=chapters)
    if left_out := omissions_line(book.omissions):
        logger.info(left_out)
    if out is not None:
        check_folder(Path(out))
    analysis = run(stages, book)
    if out is not None:
        logger.info("Writing the report")
        save(analysis, out)
        with suppress(OSError):  # It only saves time.
            Path(out, LOGIT_CACHE).write_bytes(cache.dump())
    return analysis


def run(stages: Stages, book: Book) -> Analysis:
    with threadpool_limits(1):  # The matrices are small, and BLAS's waiting threads would take cores from the models.
        return _run(stages, book)


def _run(stages: Stages, book: Book) -> Analysis:
    cut_slices(book, stages.settings)  # Too many slices are refused before the slow work.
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
