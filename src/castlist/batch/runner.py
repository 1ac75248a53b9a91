"""Hand a corpus's books to the workers, and put away what comes back."""

import errno
import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from pathlib import Path

from castlist import cores
from castlist.batch.job import Done, Job, maker_of
from castlist.batch.record import RECORD, Entry, finished_entry
from castlist.batch.renames import follow_renames
from castlist.batch.shelf import MARK, folders_in, open_shelf, results_of, write_summary
from castlist.batch.workers import Workers, cluster_workers, local_workers
from castlist.corrections.model import Corrections
from castlist.errors import CastlistError
from castlist.ingest.formats.dispatch import read_bytes
from castlist.ingest.formats.unpacked import is_unpacked_epub
from castlist.ingest.loader import naming_faults
from castlist.ingest.sources import books_in, is_folder_of_books, no_book
from castlist.io.correction_files import gather_corrections, start_corrections
from castlist.io.destination import DAMAGED, check_files, claimed, condition_of, lacks_full_text, write_files
from castlist.io.folder import holds_results
from castlist.io.lock import writing_to
from castlist.settings import Settings
from castlist.stages import Stages

logger = logging.getLogger(__name__)

_JOBS_A_WORKER = 2  # one running and one ready; the rest stay on the disk
_PATIENCE = 5  # seconds, after which a cluster may have more workers


@dataclass(frozen=True)
class Step:
    entry: Entry
    is_unchanged: bool = False


class Batch:
    def __init__(
        self, folder: Path, out: Path, settings: Settings, models: Path | None = None, *, full_text: bool | None = None
    ) -> None:
        if out.resolve() == folder.resolve():
            raise CastlistError(f"{out} is the corpus itself. Choose another output folder.")
        if is_unpacked_epub(folder):
            raise CastlistError(f"{folder} is one book, an unpacked EPUB. Give it to 'castlist analyze'.")
        self._folder, self._out, self._settings, self._models = folder, out, settings, models and models.resolve()
        self._full_text = full_text
        self._withheld: set[Path] = set()  # the folders whose reports lack the full text
        self._maker = maker_of(Stages(settings, models=models))
        self.books = [path.relative_to(folder) for path in _corpus(folder)]
        if not self.books:
            raise no_book(folder)

    def run(self, tell: Callable[[Step], None], *, workers: int | None = None, scheduler: str | None = None) -> None:
        """`tell` hears of each book as it ends."""
        pool = cluster_workers(scheduler) if scheduler else local_workers(workers or cores.available())
        entries = {}
        with pool as running, open_shelf(self._out):
            follow_renames(self._folder, self._out, self.books, self._settings.headings)
            if self._full_text is None and self._settings.full_text:
                self._withheld = set(filter(lacks_full_text, folders_in(self._out)))
            if self._withheld:
                logger.warning("Reports stay without the full text, as they were made. To put it in, give --full-text.")
            for book, step in self._steps(running):
                entries[book] = step.entry
                tell(step)
            write_summary(self._out, {book: entries[book] for book in self.books})

    def _steps(self, workers: Workers) -> Iterator[tuple[Path, Step]]:
        pending: dict[Future[Done | str], tuple[Path, Job]] = {}

        def collect(most: Callable[[], int]) -> Iterator[tuple[Path, Step]]:
            while len(pending) > most():
                for future in wait(pending, _PATIENCE, FIRST_COMPLETED).done:
                    book, job = pending.pop(future)
                    yield book, Step(self._put_away(book, job, workers.outcome(future)))

        for book in self.books:
            if isinstance(job := self._prepare(book), Step):
                yield book, job
            else:
                pending[workers.submit(job)] = book, job
                yield from collect(lambda: _JOBS_A_WORKER * workers.count())
        yield from collect(lambda: 0)

    def _prepare(self, book: Path) -> Job | Step:
        file, results = os.fsencode(book.as_posix()).decode(errors="backslashreplace"), results_of(self._out, book)
        try:
            with naming_faults(file):
                data = read_bytes(self._folder / book)
            job = Job(file, data, Corrections(), self._settings_for(results), self._models, self._maker)
            return _in_view_of(results, job) if os.path.lexists(results) else job
        except CastlistError as error:
            return Step(_failure(file, error))

    def _settings_for(self, results: Path) -> Settings:
        """A report that was made to be shared stays so, and a new book's is like it."""
        full_text = self._full_text
        if full_text is None:
            is_withheld = results in self._withheld or (bool(self._withheld) and not holds_results(results))
            full_text = self._settings.full_text and not is_withheld
        return replace(self._settings, full_text=full_text)

    def _put_away(self, book: Path, job: Job, outcome: Done | str) -> Entry:
        if isinstance(outcome, str):
            return _failure(job.file, outcome)
        results = results_of(self._out, book)
        try:
            with claimed(results), writing_to(results):
                write_files(results, outcome.files)
                start_corrections(results)
                (results / RECORD).write_bytes(outcome.record)  # Last: without it whole, the book is done again.
        except CastlistError as error:
            if getattr(error.__cause__, "errno", None) == errno.ENOSPC:  # which the next book would meet too
                raise
            return _failure(job.file, error)
        return outcome.entry


def _in_view_of(results: Path, job: Job) -> Job | Step:
    """The job with the folder's corrections, or the step that says it is done."""
    with claimed(results), writing_to(results):
        job = replace(job, corrections=gather_corrections(results))
        if (entry := finished_entry(results, job.key, job.file)) and _is_whole(results):
            return Step(entry, is_unchanged=True)
        check_files(results)
    return job


def _is_whole(results: Path) -> bool:
    """An edited table is the user's, and stays."""
    condition = condition_of(results)
    is_whole = not condition.lost and not condition.is_damaged
    if is_whole and condition.changed:
        logger.warning(
            f"In {results}, these are not as castlist wrote them: {', '.join(condition.changed)}. "
            "To have them made again, delete them."
        )
    return is_whole


def _failure(file: str, cause: object) -> Entry:
    return Entry(file, error=str(cause).encode(errors="backslashreplace").decode())


def _corpus(folder: Path) -> Iterator[Path]:
    """Subfolders too, but not hidden ones, linked ones, a batch's results, or damaged ones."""
    with naming_faults(folder):
        yield from books_in(folder)
        inside = sorted(path for path in folder.iterdir() if is_folder_of_books(path) and not path.is_symlink())
        inside = [path for path in inside if not path.name.startswith((".", DAMAGED)) and not (path / MARK).exists()]
    for path in inside:
        yield from _corpus(path)
