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
