"""Analyse the books that have no results yet, one to a core."""

import multiprocessing
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import castlist
from castlist import CastlistError, Settings, cores
from evaluation.corpus import Corpus
from evaluation.results import INDEX


def analyse_missing(corpus: Corpus, books: Iterable[str], settings: Settings, models: Path | None) -> Iterator[str]:
    """Gives a line for each book that is analysed, or fails. One that fails is left without results."""
    sizes = {}
    for book in sorted(set(books)):
        if (corpus.results / book / INDEX).exists():
            continue
        if (corpus.data / book).is_file():
            sizes[book] = (corpus.data / book).stat().st_size
        else:
            yield f"{book}: failed: it is not in {corpus.data}"
    if not sizes:
        return
    castlist.Stages(settings, models=models)  # Bad models are refused once, not for every book.
    longest_first = sorted(sizes, key=sizes.__getitem__, reverse=True)  # so that the workers end together
    analyse = partial(_analyse, data=corpus.data, results=corpus.results, settings=settings, models=models)
    with ProcessPoolExecutor(cores.by_default(), multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(analyse, longest_first)


def _analyse(book: str, data: Path, results: Path, settings: Settings, models: Path | None) -> str:
    from castlist.pipeline import run

    try:
        stages = castlist.Stages(settings, models=models, threads=1)
        castlist.save(run(stages, stages.read(data / book)), results / book)
    except CastlistError as error:
        return f"{book}: failed: {error}"
    except Exception as error:  # A crash scores as any other failure does.
        return f"{book}: failed: {error!r}"
    return f"{book}: analysed"
