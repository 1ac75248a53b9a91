"""The command line."""

import json
from pathlib import Path
from typing import Annotated

import typer

from castlist import CastlistError
from castlist.cli.terminal import one_line_errors, say
from castlist.settings import Method, Settings
from evaluation.corpus import Corpus
from evaluation.editions import faults, gather_training_books, read_editions
from evaluation.files import DEFAULT_DATA
from evaluation.labelling.cli import app as label_app
from evaluation.runner import analyse_missing
from evaluation.tasks import SCORERS, Task

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    help="Measure castlist against labelled books.",
)
app.add_typer(label_app, name="label")

Data = Annotated[
    Path, typer.Option(envvar="CASTLIST_DATA", exists=True, file_okay=False, help="The books and the public labels.")
]


@app.command()
def score(
    results: Annotated[Path, typer.Argument(file_okay=False, help="It holds a results folder for each book.")],
    tasks: Annotated[list[Task], typer.Argument(metavar="TASK...", help=f"Any of {', '.join(Task)}.")],
    data: Data = DEFAULT_DATA,
    method: Annotated[Method, typer.Option(help="As for 'castlist analyze'.")] = Settings.method,
    models: Annotated[Path | None, typer.Option(help="A folder that 'castlist train' wrote.")] = None,
    analyse: Annotated[bool, typer.Option(help="Analyse the books without results, or score them as failed.")] = True,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="List the misses; not for check.")] = False,
) -> None:
    """Score the results. The last line is JSON, with each task's figures."""
    corpus = Corpus(data, results)
    figures = {}
    with one_line_errors():
        if verbose and Task.CHECK in tasks:
            raise CastlistError("The check books give figures only, so that nothing is tuned to them. Leave out -v.")
        if analyse:
            books = [book for task in tasks for book in SCORERS[task].books(corpus)]
            for line in analyse_missing(corpus, books, Settings(method=method), models):
                typer.echo(line, err=True)
        for task in tasks:
            card = SCORERS[task].score(corpus)
            misses = card.misses if verbose else []
            for line in (*misses, *card.reliability_tables()):
                say(f"{task}: {line}")
            figures[task] = card.rounded()
    typer.echo(json.dumps(figures))


@app.command()
def editions(data: Data = DEFAULT_DATA) -> None:
    """Check a data folder against editions.tsv, and name what is missing or different."""
    listed = read_editions()
    found = list(faults(listed, data))
    for fault in found:
        say(fault)
    say(f"{len(listed) - len(found)} of {len(listed)} are as listed.")
    raise typer.Exit(1 if found else 0)


@app.command()
def training_books(
    out: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    data: Data = DEFAULT_DATA,
    copy: Annotated[bool, typer.Option("--copy", help="Make copies, not links.")] = False,
) -> None:
    """Gather the books that models may learn from, for 'castlist train OUT'."""
    with one_line_errors():
        try:
            count = gather_training_books(read_editions(), data, out, copy=copy)
        except OSError as error:
            raise CastlistError(f"Cannot fill {out}: {error.strerror}. Try another folder, or --copy.") from error
    say(f"{count} books are in {out}")
