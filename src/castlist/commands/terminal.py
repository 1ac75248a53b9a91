"""Errors and progress on the terminal."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

import castlist


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except castlist.CastlistError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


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
