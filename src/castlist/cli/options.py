"""The options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from castlist.cli.terminal import one_line_errors
from castlist.settings import Initialisation, Method, Settings

Results = Annotated[Path, typer.Argument(help="A folder that 'castlist analyze' wrote.", metavar="RESULTS")]
FullText = Annotated[
    bool | None,
    typer.Option(
        help="Put the whole book into the report, or only short passages, as for a book in copyright.",
        show_default="as in the earlier results, or else the whole book",
    ),
]
ModelsOption = Annotated[Path | None, typer.Option(help="A folder that 'castlist train' wrote.")]


def _settings(
    headings: Annotated[str | None, typer.Option(help="A regular expression for the chapters' headings.")] = None,
    stories: Annotated[bool, typer.Option("--stories", help="A collection: give each chapter its own cast.")] = False,
    method: Annotated[
        Method, typer.Option(help="'paper' is the published baseline; 'wording' skips the tie model.")
    ] = Settings.method,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = Settings.seed,
    init: Annotated[
        Initialisation, typer.Option(help="Start a slice from the whole text's vectors, or from the last slice's.")
    ] = Settings.initialisation,
    slice_chapters: Annotated[int | None, typer.Option(help="Chapters in each time slice.")] = None,
    slice_length: Annotated[int | None, typer.Option(help="Or slices of this many characters of text.")] = None,
    tracked: Annotated[int, typer.Option(help="How many characters get a trajectory.")] = Settings.tracked,
) -> Settings:
    return Settings(method, seed, init, slice_chapters, slice_length, tracked, stories, headings)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Typer, which reads a signature, is shown the options above in place of the command's `settings`."""
    shared = signature(_settings).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        with one_line_errors():
            settings = _settings(**{name: given.pop(name) for name in shared})
        command(**given, settings=settings)

    shown: list[Parameter] = []
    for own in signature(command).parameters.values():
        shown += shared.values() if own.name == "settings" else [own]
    run.__signature__ = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in shown])  # type: ignore[attr-defined]
    return run
