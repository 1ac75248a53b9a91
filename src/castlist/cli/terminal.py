"""Lines, errors and progress on the terminal. All that may hold a book's words or a file's name goes through here."""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from castlist.errors import NOTICE, CastlistError

if TYPE_CHECKING:
    from rich.console import Console

# Control codes, the marks that break a line or reorder it, and the bytes of a file's name that are not text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(line: str) -> str:
    """The line with all that a terminal would obey spelled out, as in \\x1b."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], line)


def say(line: str, *, bold: bool = False) -> None:
    """The line may start with blank ones. A letter that the terminal lacks becomes a question mark."""
    words = line.lstrip("\n")
    shown = line.removesuffix(words) + harmless(words)
    encoding = sys.stdout.encoding or "utf-8"
    typer.secho(shown.encode(encoding, "replace").decode(encoding), bold=bold or None)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except CastlistError as error:
        typer.echo(f"Error: {harmless(str(error))}", err=True)
        raise typer.Exit(1) from None


@contextmanager
def spinner() -> Iterator[None]:
    """Show warnings, and on a terminal the stage that is running. Notices follow when it is over."""
    notices: list[str] = []
    console = _console()
    with console.status("Starting") as status:

        def show(level: int, message: str) -> None:
            if level > NOTICE:
                console.print(harmless(message))
            elif level == NOTICE:
                notices.append(message)
            else:
                status.update(message)

        with _listening(show):
            yield
    for notice in notices:
        say(notice)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[str | None], None]]:
    """Gives a function that takes one step, with a warning or none. In a pipe only the warnings are written."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = _console()
    with (
        Progress(*columns, console=console, disable=not sys.stderr.isatty(), speed_estimate_period=600) as bar,
        _listening(lambda _, message: console.print(harmless(message)), logging.WARNING),
    ):
        task = bar.add_task(label, total=total)

        def advance(warning: str | None) -> None:
            if warning:
                console.print(harmless(warning))
            bar.advance(task)

        yield advance


@contextmanager
def progress(show: Callable[[str], None]) -> Iterator[None]:
    """Hand on the whole log, whose messages may have several lines."""
    with _listening(lambda _, message: show("\n".join(map(harmless, message.split("\n"))))):
        yield


def _console() -> "Console":
    from rich.console import Console

    is_terminal = sys.stderr.isatty()
    return Console(stderr=True, force_terminal=is_terminal, markup=False, emoji=False, highlight=False, soft_wrap=True)


@contextmanager
def _listening(show: Callable[[int, str], None], least: int = logging.INFO) -> Iterator[None]:
    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            show(record.levelno, record.getMessage())

    logger, handler = logging.getLogger("castlist"), Handler()
    level = logger.level
    logger.setLevel(least)
    logger.addHandler(handler)
    logger.propagate = False
    try:
        yield
    finally:
        logger.propagate = True
        logger.removeHandler(handler)
        logger.setLevel(level)
