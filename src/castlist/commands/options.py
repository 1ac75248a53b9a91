"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from castlist.settings import Initialisation, Method

Results = Annotated[Path, typer.Argument(help="A folder that 'castlist analyze' wrote.", metavar="RESULTS")]
MethodOption = Annotated[Method, typer.Option(help="'paper' is the published baseline; 'wording' skips the tie model.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Init = Annotated[
    Initialisation, typer.Option(help="Start a slice from the whole text's vectors, or from the last slice's.")
]
SliceChapters = Annotated[int | None, typer.Option(help="Chapters in each time slice.")]
SliceLength = Annotated[int | None, typer.Option(help="Or slices of this many characters of text.")]
Tracked = Annotated[int, typer.Option(help="How many characters get a trajectory.")]
Headings = Annotated[str | None, typer.Option(help="A regular expression for the chapters' headings.")]
Stories = Annotated[bool, typer.Option("--stories", help="A collection: give each chapter its own cast.")]
NoFullText = Annotated[
    bool, typer.Option("--no-full-text", help="Keep only short passages in the report, for a book in copyright.")
]
ModelsOption = Annotated[Path | None, typer.Option(help="A folder that 'castlist train' wrote.")]
