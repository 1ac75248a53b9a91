"""Lines, errors and progress on the terminal."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

import castlist


def say(line: str, *, bold: bool = False) -> None:
    """A letter that the terminal lacks becomes a question mark."""
    encoding = sys.stdout.encoding or "utf-8"
    typer.secho(line.encode(encoding, "replace").decode(encoding), bold=bold or None)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except castlist.CastlistError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


@contextmanager
def spinner() -> Iterator[None]:
    """Show the stage that is running, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console

    with Console(stderr=True).status("Starting") as status, progress(status.update):
        yield


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[str | None], None]]:
    """Gives a function that takes one step, with a warning or none. In a pipe only the warnings are written."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    with Progress(*columns, console=console, disable=not sys.stderr.isatty(), speed_estimate_period=600) as bar:
        task = bar.add_task(label, total=total)

        def advance(warning: str | None) -> None:
            if warning:
                console.print(warning)
            bar.advance(task)

        yield advance


@contextmanager
def progress(show: Callable[[str], None]) -> Iterator[None]:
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
