"""Hand a corpus's books to the workers, and put away what comes back."""

import errno
import os
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from pathlib import Path

from castlist import cores
from castlist.batch.job import Done, Job, maker_of
from castlist.batch.record import RECORD, Entry, finished_entry
from castlist.batch.shelf import MARK, open_shelf, results_of, write_summary
from castlist.batch.workers import Workers, cluster_workers, local_workers
from castlist.corrections.model import Corrections
from castlist.corrections.parsing import read_corrections
from castlist.errors import CastlistError
from castlist.ingest.formats.dispatch import read_bytes
from castlist.ingest.loader import naming_faults
from castlist.ingest.sources import books_in, is_folder_of_books, no_book
from castlist.io.folder import CORRECTIONS, check_folder, write_files
from castlist.settings import Settings
from castlist.stages import Stages

_JOBS_A_WORKER = 2  # one running and one ready; the rest stay on the disk
_PATIENCE = 5  # seconds, after which a cluster may have more workers


@dataclass(frozen=True)
class Step:
    entry: Entry
    is_unchanged: bool = False


class Batch:
    def __init__(self, folder: Path, out: Path, settings: Settings, models: Path | None = None) -> None:
        if out.resolve() == folder.resolve():
            raise CastlistError(f"{out} is the corpus itself. Choose another output folder.")
        self._folder, self._out, self._settings, self._models = folder, out, settings, models and models.resolve()
        self._maker = maker_of(Stages(settings, models=models))
        self.books = [path.relative_to(folder) for path in _corpus(folder)]
        if not self.books:
            raise no_book(folder)

    def run(self, tell: Callable[[Step], None], *, workers: int | None = None, scheduler: str | None = None) -> None:
        """`tell` hears of each book as it ends."""
        pool = cluster_workers(scheduler) if scheduler else local_workers(workers or cores.available())
        entries = {}
        with pool as running, open_shelf(self._out):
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
                data, has_corrections = read_bytes(self._folder / book), (results / CORRECTIONS).is_file()
            corrections = read_corrections(results / CORRECTIONS) if has_corrections else Corrections()
            job = Job(file, data, corrections, self._settings, self._models, self._maker)
            if entry := finished_entry(results, job.key, file):
                return Step(entry, is_unchanged=True)
            check_folder(results)
        except CastlistError as error:
            return Step(_failure(file, error))
        return job

    def _put_away(self, book: Path, job: Job, outcome: Done | str) -> Entry:
        if isinstance(outcome, str):
            return _failure(job.file, outcome)
        results = results_of(self._out, book)
        try:
            write_files(results, outcome.files)
        except CastlistError as error:
            if getattr(error.__cause__, "errno", None) == errno.ENOSPC:  # which the next book would meet too
                raise
            return _failure(job.file, error)
        (results / RECORD).write_bytes(outcome.record)  # Last: without it whole, the book is done again.
        return outcome.entry


def _failure(file: str, cause: object) -> Entry:
    return Entry(file, error=str(cause).encode(errors="backslashreplace").decode())


def _corpus(folder: Path) -> Iterator[Path]:
    """Subfolders too, but not hidden ones, linked ones, or a batch's results."""
    with naming_faults(folder):
        yield from books_in(folder)
        inside = sorted(path for path in folder.iterdir() if is_folder_of_books(path) and not path.is_symlink())
        inside = [path for path in inside if not path.name.startswith(".") and not (path / MARK).exists()]
    for path in inside:
        yield from _corpus(path)
