"""`castlist batch`."""

import time
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from castlist.cli import options
from castlist.cli.terminal import one_line_errors, progress_bar, say
from castlist.settings import Settings


@options.with_settings
def batch(
    folder: Annotated[Path, typer.Argument(help="The books, in subfolders too. Each gets a cast of its own.")],
    out: Annotated[Path, typer.Option(help="The folder for the results, the tables and the index page.")],
    scheduler: Annotated[str | None, typer.Option(help="Send the books to the Dask cluster at this address.")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes on this machine.", show_default="one a core")
    ] = None,
    *,
    full_text: options.FullText = None,
    settings: Settings,
    models: options.ModelsOption = None,
) -> None:
    """Analyse a corpus. Run it again to go on where it stopped, or to take in new and changed books."""
    from castlist.batch.runner import Batch, Step
    from castlist.batch.shelf import PAGE

    counts, start = Counter[str](), time.perf_counter()
    with one_line_errors():
        corpus = Batch(folder, out, settings, models, full_text=full_text)
        with progress_bar("Books", len(corpus.books)) as advance:

            def tell(step: Step) -> None:
                counts["failed" if step.entry.error else "unchanged" if step.is_unchanged else "analysed"] += 1
                advance(step.entry.error and f"Passed over {step.entry.file}. {step.entry.error}")

            corpus.run(tell, workers=workers, scheduler=scheduler)
    totals = ", ".join(f"{kind}: {counts[kind]:,}" for kind in ("analysed", "unchanged", "failed"))
    say(f"Books {totals}, in {time.perf_counter() - start:,.0f} s")
    say(f"Index: {(out / PAGE).resolve()}")
    if counts["failed"] == len(corpus.books):
        raise typer.Exit(1)
