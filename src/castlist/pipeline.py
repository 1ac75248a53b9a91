"""Run the stages in order."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from os import PathLike
from pathlib import Path

from castlist.analysis import Analysis, text_hash
from castlist.book.model import Book
from castlist.book.reading import book_from_chapters, book_from_text, read_book
from castlist.book.sources import Paths
from castlist.cast import judge
from castlist.cast.casting import find_cast
from castlist.cast.model import Cast
from castlist.corrections.model import Corrections
from castlist.corrections.parsing import read_corrections
from castlist.errors import CastlistError
from castlist.interactions.strength import find_contacts, find_interactions
from castlist.interactions.tone import find_tones
from castlist.models.classifier import OnnxClassifier
from castlist.models.library import Models
from castlist.models.pointer import OnnxPointer
from castlist.models.tasks import Task
from castlist.output.folder import CORRECTIONS, check_folder, save
from castlist.relations import reading, sentences
from castlist.relations.own import find_own_relations
from castlist.relations.pairs.network import PairModel
from castlist.relations.paper import find_relatives
from castlist.relations.relating import find_relations
from castlist.relations.survey import survey_book
from castlist.settings import Method, Settings
from castlist.speech.voices import find_speech
from castlist.trajectories.methods import space_of
from castlist.trajectories.model import Slice, Trajectories
from castlist.trajectories.slicing import cut_slices
from castlist.trajectories.space import Space
from castlist.trajectories.tracing import embed, trace
from castlist.trajectories.turning import find_turning_points
from castlist.trajectories.vectors import Vectors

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
    settings = settings or Settings()
    is_paper = settings.method == Method.PAPER
    logger.info("Reading the book")
    if corrections is None and out is not None and Path(out, CORRECTIONS).is_file():
        corrections = Path(out, CORRECTIONS)
    corrected = Corrections() if corrections is None else read_corrections(Path(corrections))
    book = _read(path, text, chapters, settings.headings)
    slices = cut_slices(book, settings)
    if out is not None:
        check_folder(Path(out))
    if is_paper and (lines := corrected.of("relation")):
        raise lines[0].mistake("the paper's method has no kinds of tie to correct. Use another output folder for it.")
    library = Models(models)
    names = library.load(Task.NAMES, OnnxClassifier, judge.LABELS)
    papers = library.load(Task.PAPER, OnnxClassifier, sentences.LABELS) if is_paper else None
    ties = library.load(Task.TIES, OnnxPointer, reading.LABELS) if settings.method == Method.DEFAULT else None
    pairs = PairModel.load(library.folder(Task.PAIRS), with_ties=ties is not None)
    own = library.load(Task.OWN, OnnxClassifier) if Task.OWN in library else None
    used = zip(Task, (names, ties, None if is_paper else pairs, papers, own), strict=True)

    logger.info("Finding the cast")
    named = find_cast(book, names, corrected, guarded=not is_paper, by_story=settings.stories)
    logger.info("Working out who says what")
    cast, quotes = find_speech(book, named, corrected, names_only=is_paper)
    logger.info("Tracing trajectories and reading for relations")
    with ThreadPoolExecutor(1) as pool:  # Both spend their time outside the interpreter's lock.
        tracing = pool.submit(_trace, book, cast, slices, settings)
        survey = survey_book(book, cast, quotes, ties)
        found = find_relatives(book, cast, papers) if papers else find_relations(survey, pairs, corrected)
        own_relations = find_own_relations(book, cast, own) if own else ()
        contacts = find_contacts(survey)
        interactions = find_interactions(book.chapters, contacts)
        tones = tuple(find_tones(survey, {(each.a, each.b) for each in interactions}))
        space, trajectories, vectors = tracing.result()
    # Turning points go by the usual slices, whichever the curves are drawn on.
    usual = space_of(space.corpus, space.compass, cut_slices(book, Settings()), settings)
    turning_points = find_turning_points(survey, usual, contacts, settings.tracked)

    analysis = Analysis(
        version=version("castlist"),
        settings=settings,
        models={task.value: model.fingerprint for task, model in used if model},
        text_sha256=text_hash(book.text),
        corrections=corrected.source,
        title=book.title,
        author=book.author,
        books=book.instalments,
        chapters=book.chapters,
        doubts=cast.doubts,
        characters=cast.characters,
        mentions=cast.mentions,
        quotes=quotes,
        relations=found.relations,
        contradictions=found.contradictions,
        own_relations=own_relations,
        interactions=interactions,
        tones=tones,
        trajectories=trajectories,
        turning_points=turning_points,
        text=book.text,
        vectors=vectors,
    )
    if out is not None:
        logger.info("Writing the report")
        save(analysis, out)
    return analysis


def _trace(book: Book, cast: Cast, slices: Sequence[Slice], settings: Settings) -> tuple[Space, Trajectories, Vectors]:
    space = embed(book, cast, slices, settings)
    return space, *trace(space, [character.id for character in cast.characters[: settings.tracked]], slices)


def _read(path: Paths | None, text: str | None, chapters: Sequence[str] | None, headings: str | None) -> Book:
    if path is not None and text is None and chapters is None:
        return read_book(path, headings)
    if text is not None and path is None and chapters is None:
        return book_from_text(text, headings)
    if chapters is not None and path is None and text is None:
        return book_from_chapters(chapters)
    raise CastlistError("Give one of a path, text=... and chapters=[...].")
