"""The command line: it parses, calls and prints."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

import castlist
from castlist.settings import Initialisation, Method, Settings
from castlist.training.plan import ENCODER, TAGGER, Device, Plan, Task

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
_MAIN_CAST = 12
_ALIASES_SHOWN = 4


def _print_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"castlist {version('castlist')}")
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Find the people in a novel, how they are related, and how they change."""


@app.command()
def analyze(
    books: Annotated[
        list[Path],
        typer.Argument(
            help="A txt, EPUB, HTML, Markdown, docx or PDF file. Several, or a folder, are a series.", readable=False
        ),
    ],
    out: Annotated[Path | None, typer.Option(help="The results folder.", show_default="BOOK-results")] = None,
    method: Annotated[Method, typer.Option(help="'paper' is the published baseline.")] = Settings.method,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = Settings.seed,
    init: Annotated[
        Initialisation,
        typer.Option(help="Start a slice from the whole text's vectors, or from the last slice's."),
    ] = Settings.initialisation,
    slice_chapters: Annotated[int | None, typer.Option(help="Chapters in each time slice.")] = None,
    slice_length: Annotated[int | None, typer.Option(help="Or slices of this many characters of text.")] = None,
    tracked: Annotated[int, typer.Option(help="How many characters get a trajectory.")] = Settings.tracked,
    headings: Annotated[str | None, typer.Option(help="A regular expression for the chapters' headings.")] = None,
    stories: Annotated[bool, typer.Option("--stories", help="A collection: give each chapter its own cast.")] = False,
    corrections: Annotated[
        Path | None, typer.Option(help="Your corrections.", show_default="OUT/corrections.txt")
    ] = None,
    models: Annotated[Path | None, typer.Option(help="A folder that 'castlist train' wrote.")] = None,
) -> None:
    """Analyse a book, and write its report and tables."""
    out = out or Path(f"{books[0].absolute().stem}-results")
    with _one_line_errors(), Console(stderr=True).status("Starting") as status, _progress(status.update):
        settings = Settings(method, seed, init, slice_chapters, slice_length, tracked, stories, headings)
        analysis = castlist.analyze(books, out, settings=settings, corrections=corrections, models=models)
    _print_summary(analysis, out)


@app.command()
def train(
    novels: Annotated[Path, typer.Argument(help="A folder of novels.")],
    out: Annotated[Path, typer.Option(help="The folder for the models.")],
    litbank: Annotated[Path | None, typer.Option(help="LitBank's folder, for more labels of names.")] = None,
    only: Annotated[Task | None, typer.Option(help="Make just this model.")] = None,
    encoder: Annotated[str, typer.Option(help="The hub checkpoint or folder to fine-tune.")] = ENCODER,
    tagger: Annotated[str, typer.Option(help="The named-entity model that labels names.")] = TAGGER,
    layers: Annotated[int | None, typer.Option(min=1, help="How many of the encoder's layers to keep.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the labels.")] = None,
    learning_rate: Annotated[float | None, typer.Option(min=1e-8, help="At its peak.")] = None,
    device: Annotated[Device, typer.Option(help="'auto' takes CUDA if there is any.")] = Device.AUTO,
    seed: Annotated[int, typer.Option(min=0, help="For sampling and for training.")] = 0,
) -> None:
    """Train the name model and the relation model. Needs the 'train' extra."""
    tasks = (only,) if only else tuple(Task)
    with _one_line_errors(), _progress(lambda message: typer.echo(message, err=True)):
        try:
            from castlist.training import run
        except ModuleNotFoundError as error:
            hint = "In castlist's folder, run: pip install '.[train]'"
            raise castlist.CastlistError(f"Training needs {error.name}. {hint}") from error
        run.train(Plan(novels, out, litbank, tasks, encoder, tagger, layers, epochs, learning_rate, device, seed))


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except castlist.CastlistError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


@contextmanager
def _progress(show: Callable[[str], None]) -> Iterator[None]:
    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            show(record.getMessage())

    logger, handler = logging.getLogger("castlist"), Handler()
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def _print_summary(analysis: "castlist.Analysis", out: Path) -> None:
    console = Console(highlight=False)
    console.file.reconfigure(errors="replace")  # type: ignore[attr-defined]  # for terminals without Unicode
    counts = f"chapters: {len(analysis.chapters)}, characters: {len(analysis.characters)}"
    console.print(Text.assemble((analysis.title, "bold"), f" ({counts}, family ties: {len(analysis.relations)})"))
    table = Table("Character", "Mentions", "Also called", box=None, padding=(0, 2, 0, 0))
    table.columns[1].justify = "right"
    for character in analysis.characters[:_MAIN_CAST]:
        others = [alias for alias in character.aliases if alias != character.name][:_ALIASES_SHOWN]
        table.add_row(Text(character.name), f"{character.mentions:,}", Text(", ".join(others), "dim"))
    if analysis.characters:
        console.print("", table, "")
    if analysis.doubts:
        console.print(Text(f"Names to check: {len(analysis.doubts)}, in {out / 'review.txt'}"), soft_wrap=True)
    console.print(Text(f"Report: {(out / 'report.html').resolve()}"), soft_wrap=True)
