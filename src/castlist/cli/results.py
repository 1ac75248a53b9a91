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
    full_text: options.FullText = None,
) -> None:
    """Write another report from saved results, such as one to share."""
    from castlist.io.staging import replacing

    with one_line_errors():
        analysis = castlist.load(results)
        is_full = analysis.settings.full_text if full_text is None else full_text
        page = castlist.render_report(analysis, full_text=is_full)
        try:
            if out.exists():
                raise castlist.CastlistError(f"Cannot write {out}: File exists. Choose another name.")
            with replacing(out) as draft:
                draft.write_bytes(page.encode())
        except OSError as error:
            remedy = "Mend that, or choose another place."
            raise castlist.CastlistError(f"Cannot write {out}: {error.strerror}. {remedy}") from error
    if is_full:
        say("It holds the whole book. For one with short passages only, give --no-full-text.")
    say(f"Report: {out.resolve()}")
