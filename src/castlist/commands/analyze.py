"""`castlist analyze`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

import castlist
from castlist.commands.terminal import one_line_errors, progress
from castlist.settings import Initialisation, Method, Settings

_MAIN_CAST = 12
_ALIASES_SHOWN = 4


def analyze(
    books: Annotated[
        list[Path],
        typer.Argument(
            help="A txt, EPUB, HTML, Markdown, docx or PDF file. Several, or a folder, are a series.", readable=False
        ),
    ],
    out: Annotated[Path | None, typer.Option(help="The results folder.", show_default="BOOK-results")] = None,
    method: Annotated[
        Method, typer.Option(help="'paper' is the published baseline; 'wording' skips the tie model.")
    ] = Settings.method,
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
    with one_line_errors(), Console(stderr=True).status("Starting") as status, progress(status.update):
        settings = Settings(method, seed, init, slice_chapters, slice_length, tracked, stories, headings)
        analysis = castlist.analyze(books, out, settings=settings, corrections=corrections, models=models)
    _print_summary(analysis, out)


def _print_summary(analysis: "castlist.Analysis", out: Path) -> None:
    console = Console(highlight=False)
    console.file.reconfigure(errors="replace")  # type: ignore[attr-defined]  # for terminals without Unicode
    counts = f"chapters: {len(analysis.chapters)}, characters: {len(analysis.characters)}"
    relatives = sum(relation.category == "family" for relation in analysis.relations)
    console.print(Text.assemble((analysis.title, "bold"), f" ({counts}, family ties: {relatives})"))
    table = Table("Character", "Mentions", "Also called", box=None, padding=(0, 2, 0, 0))
    table.columns[1].justify = "right"
    for character in analysis.characters[:_MAIN_CAST]:
        others = [alias for alias in character.aliases if alias != character.name][:_ALIASES_SHOWN]
        table.add_row(Text(character.name), f"{character.mentions:,}", Text(", ".join(others), "dim"))
    if analysis.characters:
        console.print("", table, "")
    if analysis.doubts:
        console.print(Text(f"Names to check: {len(analysis.doubts)}, in {out / 'review.txt'}"), soft_wrap=True)
    if analysis.contradictions:
        console.print(Text(f"Contradictions: {len(analysis.contradictions)}, in {out / 'review.txt'}"), soft_wrap=True)
    console.print(Text(f"Report: {(out / 'report.html').resolve()}"), soft_wrap=True)
