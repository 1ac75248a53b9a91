"""How many threads an analysis may keep busy."""

import os

_MOST = 16  # Past this, the interpreter's lock leaves more threads idle.


def available() -> int:
    """Those that this process may use, where the system tells; a job on a shared machine has only some."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def by_default() -> int:
    return min(available(), _MOST)
