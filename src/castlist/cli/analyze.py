"""`castlist analyze`."""

from pathlib import Path
from typing import Annotated

import typer

import castlist
from castlist.cli import options
from castlist.cli.terminal import one_line_errors, say, spinner
from castlist.settings import Settings

_MAIN_CAST = 12


@options.with_settings
def analyze(
    books: Annotated[
        list[Path],
        typer.Argument(
            help="A txt, EPUB, HTML, Markdown, docx or PDF file. Several, or a folder, are a series.", readable=False
        ),
    ],
    out: Annotated[Path | None, typer.Option(help="The results folder.", show_default="BOOK-results")] = None,
    corrections: Annotated[
        Path | None, typer.Option(help="More corrections, to apply after those in the results folder.")
    ] = None,
    *,
    full_text: options.FullText = None,
    settings: Settings,
    models: options.ModelsOption = None,
) -> None:
    """Analyse a book, and write its report and tables."""
    from castlist.cli.printing import print_cast
    from castlist.ingest.omissions import omissions_line

    out = out or Path(f"{books[0].absolute().stem}-results")
    with one_line_errors(), spinner():
        analysis = castlist.analyze(
            books, out, settings=settings, corrections=corrections, models=models, full_text=full_text
        )
    print_cast(analysis, _MAIN_CAST)
    if left_out := omissions_line(analysis.omissions):
        say(f"{left_out}, listed in {out / 'omissions.csv'}")
    if analysis.doubts:
        say(f"Names to check: {len(analysis.doubts)}, in {out / 'review.txt'}")
    if analysis.contradictions:
        say(f"Contradictions: {len(analysis.contradictions)}, in {out / 'review.txt'}")
    say(f"Report: {(out / 'report.html').resolve()}")
