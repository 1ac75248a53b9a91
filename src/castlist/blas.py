"""Linear algebra on one thread.

BLAS sums in an order that depends on its number of threads, so that results would differ from machine to machine.
The matrices are small, too, and its waiting threads would take cores from the models.
"""

from contextlib import ContextDecorator, ExitStack
from inspect import getmembers, isfunction
from threading import Lock
from typing import TypeVar

import numpy  # noqa: F401 (only a library that is loaded can be limited)
from threadpoolctl import threadpool_limits

T = TypeVar("T")


class _OneThread(ContextDecorator):
    """The limit is the whole process's, so the first to come sets it and the last to go lifts it."""

    def __init__(self) -> None:
        self._guard, self._users, self._limit = Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._guard:
            if not self._users:
                self._limit.enter_context(threadpool_limits(1, "blas"))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._users -= 1
            if not self._users:
                self._limit.close()


one_thread = _OneThread()


def with_one_thread(kind: type[T]) -> type[T]:
    """Put each public method of the class under `one_thread`."""
    for name, method in getmembers(kind, isfunction):
        if not name.startswith("_"):
            setattr(kind, name, one_thread(method))
    return kind
