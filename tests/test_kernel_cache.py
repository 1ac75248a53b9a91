"""Compiled code that is damaged, or cannot be stored, only costs time."""

import errno
import os

import numba
import pytest

from castlist.signals.embeddings.kernel_cache import enable_caching


def double(number):
    return 2 * number


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs the function as a new process would, and tells whether its code came from the cache."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def start_it():
        enable_caching(compiled := numba.njit(double))
        assert compiled(21) == 42
        return bool(compiled.stats.cache_hits)

    return start_it


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data[:400] + bytes(200) + data[600:]],
    ids=["emptied", "cut short", "zeros inside"],
)
def test_a_damaged_cache_is_made_again(start, tmp_path, suffix, damage):
    assert not start()
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert [start(), start()] == [False, True]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_cache_that_cannot_be_written_is_done_without(start, tmp_path, monkeypatch, is_damaged):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left")

    if is_damaged:
        start()
        next(tmp_path.rglob("*.nbi")).write_bytes(b"")
    monkeypatch.setattr(os, "replace", refuse)
    assert [start(), start()] == [False, False]
