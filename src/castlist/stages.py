"""The stages, each callable alone with the results of those before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypeVar

from castlist.baseline.aliases import merge_plainly
from castlist.baseline.relatives import find_relatives
from castlist.blas import with_one_thread
from castlist.corrections.model import Corrections
from castlist.corrections.parsing import read_corrections
from castlist.doc.book import Book
from castlist.doc.interactions import Contacts, Interaction, Tone
from castlist.doc.people import Cast
from castlist.doc.quotes import Quote
from castlist.doc.ties import Finding, Relations
from castlist.doc.trajectories import Trajectories, TurningPoint
from castlist.doc.vectors import Vectors
from castlist.errors import CastlistError
from castlist.ingest.loader import book_from_chapters, book_from_text, read_book
from castlist.ingest.sources import Paths
from castlist.models.cache import LogitCache
from castlist.models.classifier import OnnxClassifier
from castlist.models.library import Models
from castlist.models.pointer import OnnxPointer
from castlist.models.shared import SharedModel
from castlist.models.tasks import Task
from castlist.people.cast import find_cast, merge_names
from castlist.people.detection import name_model
from castlist.people.reader.model import Reader
from castlist.people.speech import find_speech
from castlist.relations import sentences, tie_model
from castlist.relations.own import find_own_relations
from castlist.relations.pairs.network import PairModel
from castlist.relations.survey import Survey, survey_book, with_readings
from castlist.relations.ties import find_relations
from castlist.settings import Method, Settings
from castlist.signals.embeddings.methods import space_of
from castlist.signals.embeddings.space import Space
from castlist.signals.interaction import find_contacts, find_interactions
from castlist.signals.slices import cut_slices
from castlist.signals.tone import find_tones
from castlist.signals.trajectories import embed, trace
from castlist.signals.turning_points import find_turning_points

Model = TypeVar("Model", bound=SharedModel)


@dataclass(frozen=True)
class Meetings:
    interactions: tuple[Interaction, ...]
    tones: tuple[Tone, ...]
    contacts: Contacts


@dataclass(frozen=True)
class Tracing:
    trajectories: Trajectories
    vectors: Vectors
    space: Space


@with_one_thread
class Stages:
    """One choice of settings, corrections and models, for any number of books."""

    def __init__(
        self,
        settings: Settings | None = None,
        corrections: Corrections | str | PathLike[str] | None = None,
        models: str | PathLike[str] | None = None,
        *,
        threads: int | None = None,
        cache: LogitCache | None = None,
    ) -> None:
        """The models read on `threads` threads, by default one a core, and only what is not in the `cache`."""
        self.settings = settings or Settings()
        if isinstance(corrections, str | PathLike):
            corrections = read_corrections(Path(corrections))
        self.corrections = corrections or Corrections()
        self._is_paper = self.settings.method == Method.PAPER
        if self._is_paper and (lines := self.corrections.of("relation")):
            raise lines[0].mistake("the paper's method has no kinds of tie to correct. Use another output folder.")
        library, reads_ties = Models(models), self.settings.method == Method.DEFAULT

        def load(task: Task, kind: type[Model], *labels: tuple[str, ...]) -> Model:
            return library.load(task, kind, *labels).using(cache, threads)

        self._names = load(Task.NAMES, OnnxClassifier, name_model.LABELS)
        self._reader = load(Task.READER, Reader)
        self._ties = load(Task.TIES, OnnxPointer, tie_model.LABELS) if reads_ties else None
        self._pairs = PairModel.load(library.folder(Task.PAIRS), with_ties=reads_ties)
        self._paper = load(Task.PAPER, OnnxClassifier, sentences.LABELS) if self._is_paper else None
        self._own = load(Task.OWN, OnnxClassifier) if Task.OWN in library else None

    @property
    def fingerprints(self) -> dict[str, str]:
        """The SHA-256 of the weights of each model in use."""
        used = self._names, self._reader, self._ties, None if self._is_paper else self._pairs, self._paper, self._own
        return {task.value: model.fingerprint for task, model in zip(Task, used, strict=True) if model}

    def read(
        self, path: Paths | None = None, *, text: str | None = None, chapters: Sequence[str] | None = None
    ) -> Book:
        """`path` is a file; or several, or a folder, for a series. Or give the `text` itself, or its `chapters`."""
        if path is not None and text is None and chapters is None:
            return read_book(path, self.settings.headings)
        if text is not None and path is None and chapters is None:
            return book_from_text(text, self.settings.headings)
        if chapters is not None and path is None and text is None:
            return book_from_chapters(chapters)
        raise CastlistError("Give one of a path, text=... and chapters=[...].")

    def cast(self, book: Book) -> Cast:
        """The characters, and where they are named."""
        merge = merge_plainly if self._is_paper else merge_names
        return find_cast(book, self._names, self.corrections, merge=merge, by_story=self.settings.stories)

    def speech(self, book: Book, cast: Cast) -> tuple[Cast, tuple[Quote, ...]]:
        """The cast again, now with its narrators and pronouns, and who says what."""
        return find_speech(book, cast, self._reader, self.corrections, names_only=self._is_paper)

    def survey(self, book: Book, cast: Cast, quotes: Sequence[Quote]) -> Survey:
        """What the book's wording says of its pairs."""
        return survey_book(book, cast, quotes)

    def relations(self, survey: Survey) -> Relations:
        if self._paper:
            return find_relatives(survey.book, survey.cast, self._paper)
        return find_relations(
            with_readings(survey, self._ties) if self._ties else survey, self._pairs, self.corrections
        )

    def own_relations(self, book: Book, cast: Cast) -> tuple[Finding, ...]:
        return find_own_relations(book, cast, self._own) if self._own else ()

    def meetings(self, survey: Survey) -> Meetings:
        """How much each pair talks in each chapter, and in what tone."""
        contacts = find_contacts(survey)
        interactions = find_interactions(survey.book.chapters, contacts)
        return Meetings(interactions, tuple(find_tones(survey, {(each.a, each.b) for each in interactions})), contacts)

    def trajectories(self, book: Book, cast: Cast) -> Tracing:
        slices = cut_slices(book, self.settings)
        space = embed(book, cast, slices, self.settings)
        tracked = [character.id for character in cast.characters[: self.settings.tracked]]
        return Tracing(*trace(space, tracked, slices), space)

    def turning_points(self, survey: Survey, meetings: Meetings, tracing: Tracing) -> tuple[TurningPoint, ...]:
        """They go by the usual slices, whichever the curves are drawn on."""
        slices = cut_slices(survey.book, Settings())
        usual = space_of(tracing.space.corpus, tracing.space.compass, slices, self.settings)
        return find_turning_points(survey, usual, meetings.contacts, self.settings.tracked)
