"""`python -m evaluation label`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from castlist import CastlistError
from castlist.cli.terminal import one_line_errors
from castlist.ingest.loader import read_book
from evaluation.labelling import drafts, excerpts, sheets
from evaluation.labelling.answers import entry

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Aids for labelling a book.")

Book = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A novel as plain text, in UTF-8.")]


def _read(path: Path) -> str:
    with one_line_errors():
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            raise CastlistError(f"{path} is not text in UTF-8. Save it as that.") from error
        if not text.strip():
            raise CastlistError(f"{path} is empty.")
    return text


@app.command()
def names(book: Book) -> None:
    """List the capitalised names, with their counts."""
    found = excerpts.likely_names(excerpts.unwrapped(_read(book)))
    typer.echo("; ".join(f"{name} {count}" for name, count in found))


@app.command()
def grep(
    book: Book,
    pattern: Annotated[str, typer.Argument(help="A regular expression.")],
    most: Annotated[int, typer.Argument(min=0, help="How many matches to show.")] = 8,
    width: Annotated[int, typer.Argument(min=0, help="How many characters to show on each side.")] = 250,
) -> None:
    """Show evenly spread matches, each after its offset."""
    text = excerpts.unwrapped(_read(book))
    try:
        offsets = [match.start() for match in re.finditer(pattern, text)]
    except re.error as error:
        raise typer.BadParameter(f"The pattern is not a regular expression: {error}.") from error
    typer.echo(f"{len(offsets)} matches")
    for passage in excerpts.spread_passages(text, offsets, most, width):
        typer.echo(f"{passage}\n")


@app.command()
def sheet(book: Book) -> None:
    """Show three fixed stretches, with their quotations and pronouns numbered."""
    for stretch in excerpts.stretches(excerpts.unwrapped(_read(book))):
        typer.echo(f"\n{stretch}")


@app.command()
def finish(book: Book, draft: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Check a draft, and print it with its offsets turned into keys."""
    with one_line_errors():
        typer.echo(drafts.finished(_read(draft), excerpts.unwrapped(_read(book))), nl=False)


@app.command()
def stretch(
    book: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A novel, in any form castlist reads.")],
    at: Annotated[float, typer.Option(help="Where it starts, as a share of the book from 0 to 1.")],
    answers: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="The sheet's answers.")] = None,
) -> None:
    """Show a stretch to label for the reader's training, or check its answers and print them as TOML."""
    if not 0 <= at <= 1:
        raise typer.BadParameter("It must be from 0 to 1.", param_hint="--at")
    with one_line_errors():
        numbered = sheets.sheet_at(read_book(book), at)
        typer.echo(entry(numbered, _read(answers)) if answers else sheets.printed(numbered))
