"""Worker processes that never outlive their use or their parent, however it ends."""

import multiprocessing
import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Self


class Processes:
    """Each watches a pipe on which nothing is sent, and stops when it closes."""

    def __init__(self) -> None:
        self._context = multiprocessing.get_context("spawn")  # the one way that every system has
        self._lifeline, self._held = self._context.Pipe(duplex=False)
        self._pools: list[Executor] = []

    def start(self) -> Executor:
        """One more worker. It starts with its first task."""
        if self._held.closed:
            raise RuntimeError("The workers have been stopped.")
        self._pools.append(ProcessPoolExecutor(1, self._context, _follow, (self._lifeline,)))
        return self._pools[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()
        for pool in self._pools:
            pool.shutdown()


def _follow(lifeline: Connection) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer.
    Thread(target=watch, daemon=True).start()
