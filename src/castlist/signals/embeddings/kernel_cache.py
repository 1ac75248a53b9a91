"""Numba's store of compiled code, which only saves time and so may never stop a run."""

import hashlib
import pickle
from contextlib import suppress
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.serialize import dumps


class _SealedFiles:
    """Numba's files, with a checksum: damaged machine code would end the process, or give wrong results."""

    def __init__(self, files: Any) -> None:
        self._files, self.flush = files, files.flush

    def save(self, key: object, code: object) -> None:
        data = dumps(code)
        self._files.save(key, (hashlib.sha256(data).digest(), data))

    def load(self, key: object) -> Any:
        try:
            digest, data = self._files.load(key) or (None, b"")
            return pickle.loads(data) if hashlib.sha256(data).digest() == digest else None
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()  # so that the fresh code can be stored
            return None


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: object) -> None:
        super().__init__(function)
        self._cache_file: Any = _SealedFiles(self._cache_file)

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # The disk may be full, or the index damaged and read-only.
            super().save_overload(*arguments)


def enable_caching(function: Any) -> None:
    """As numba's method of this name, which has no way to choose the cache."""
    with suppress(RuntimeError):  # With neither the install nor the user's cache folder writable, each run compiles.
        function._cache = _Cache(function.py_func)
