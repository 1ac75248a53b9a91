"""The command line."""

import gc
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from castlist.cli.analyze import analyze
from castlist.cli.batch import batch
from castlist.cli.results import cast, pair, report
from castlist.cli.training import candidates, experiment, train

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"castlist {version('castlist')}")
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Find the people in a novel, how they are related, and how they change.

    Start with 'castlist analyze BOOK', and open the report that it names. 'castlist COMMAND --help' gives the options.
    """


for command in (analyze, batch, cast, pair, report, candidates, train, experiment):
    app.command()(command)


def run() -> None:
    """The program, which unlike the library may tune its interpreter."""
    gc.set_threshold(100_000)  # An analysis makes many small objects and few cycles.
    sys.setswitchinterval(0.0005)  # The models' threads need the lock for a moment after each passage.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads would spin from the moment NumPy loads.
    try:
        app(prog_name="castlist")
    finally:
        gc.freeze()  # which spares the exit a walk through them all
