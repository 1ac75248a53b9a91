"""`castlist cast`, `pair` and `report`, which read saved results."""

from pathlib import Path
from typing import Annotated

import typer

import castlist
from castlist.cli import options
from castlist.cli.terminal import one_line_errors, say

Name = Annotated[str, typer.Argument(help="A character, by any of their names.")]


def cast(
    results: options.Results,
    top: Annotated[int | None, typer.Option(min=1, help="Only this many.", show_default="all")] = None,
) -> None:
    """Print the cast from saved results."""
    from castlist.cli.printing import print_cast

    with one_line_errors():
        print_cast(castlist.load(results), top)


def pair(results: options.Results, first: Name, second: Name) -> None:
    """Print two characters' story from saved results."""
    from castlist.cli.printing import print_pair

    with one_line_errors():
        analysis = castlist.load(results)
        print_pair(analysis, analysis.character(first), analysis.character(second))


def report(
    results: options.Results,
    out: Annotated[Path, typer.Option(help="The HTML file to make.")],
    no_full_text: options.NoFullText = False,
) -> None:
    """Write another report from saved results, such as one to share."""
    with one_line_errors():
        page = castlist.render_report(castlist.load(results), full_text=False if no_full_text else None)
        try:
            with out.open("xb") as file:
                file.write(page.encode())
        except OSError as error:
            raise castlist.CastlistError(f"Cannot write {out}: {error.strerror}. Choose another name.") from error
    say(f"Report: {out.resolve()}")
