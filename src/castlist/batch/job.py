"""One book's work, from bytes to bytes, so that a worker needs no shared disk."""

import hashlib
import time
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from castlist.batch.record import Entry, pack_record
from castlist.corrections.model import Corrections
from castlist.errors import CastlistError
from castlist.ingest.loader import book_from_bytes
from castlist.ingest.omissions import notable_words
from castlist.io.writer import render_files
from castlist.pipeline import run
from castlist.settings import Settings
from castlist.stages import Stages

_LEADS = 5


@dataclass(frozen=True)
class Job:
    file: str
    data: bytes
    corrections: Corrections
    settings: Settings
    models: Path | None
    maker: str  # see `maker_of`

    @property
    def key(self) -> str:
        """Of all that decides the results. A comment in the corrections does not."""
        lines = [line.order for line in self.corrections.lines]
        return hashlib.sha256(repr((self.maker, self.settings, lines)).encode() + self.data).hexdigest()


@dataclass(frozen=True)
class Done:
    files: dict[str, bytes]
    record: bytes
    entry: Entry


def maker_of(stages: Stages) -> str:
    return f"{version('castlist')} {stages.fingerprints}"


def do(job: Job) -> Done | str:
    """The book's results, or why it has none."""
    try:
        return _analyse(job)
    except CastlistError as error:
        return str(error)
    except Exception as error:  # A fault that one book brings out must not stop the thousands after it.
        return f"castlist failed on it ({error!r}). Run 'castlist analyze' on it for the details."


def _analyse(job: Job) -> Done:
    start = time.perf_counter()
    stages = Stages(job.settings, job.corrections, job.models, threads=1)
    if maker_of(stages) != job.maker:
        raise CastlistError("A worker has another castlist or other models. Install the same on all of them.")
    analysis = run(stages, book_from_bytes(job.file, job.data, job.settings.headings))
    files = render_files(analysis)
    entry = Entry(
        file=job.file,
        title=analysis.title,
        author=analysis.author,
        words=len(analysis.text.split()),
        words_left_out=notable_words(analysis.omissions).total(),
        chapters=len(analysis.chapters),
        characters=len(analysis.characters),
        leads=", ".join(each.name for each in analysis.characters[:_LEADS]),
        seconds=round(time.perf_counter() - start, 2),
    )
    return Done(files, pack_record(job.key, job.data, entry, analysis, files), entry)
