"""Weights that are loaded once, and used by analyses that each have their own cache and share of the processor."""

from copy import copy
from typing import Self

from castlist import cores
from castlist.models.cache import LogitCache


class SharedModel:
    def __init__(self) -> None:
        self._cache: LogitCache | None = None
        self._threads = cores.by_default()

    def using(self, cache: LogitCache | None, threads: int | None) -> Self:
        """The same weights, with a cache and so many threads."""
        own = copy(self)
        own._cache, own._threads = cache, threads or self._threads
        return own
