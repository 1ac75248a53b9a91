"""DBSCAN over strings, on precomputed sequence-matcher distances."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

import networkx
import numpy as np
from rapidfuzz import fuzz, process

_ROWS_AT_ONCE = 512


def distance(a: str, b: str) -> float:
    """One minus the sequence matcher's ratio, which depends on the order of its arguments."""
    return 1 - SequenceMatcher(None, min(a, b), max(a, b), autojunk=False).ratio()


def cluster(strings: Iterable[str], radius: float, alike: Iterable[tuple[str, str]] = ()) -> dict[str, int]:
    """Each string's cluster. The pairs in `alike` are at no distance, whatever their spelling.

    A lone name is a cluster too, so every point is a core point, and DBSCAN's clusters are the connected components.
    """
    ordered = sorted(set(strings))
    pairs = ((ordered[i], ordered[j]) for i, j in _possibly_near(ordered, radius) if i < j)
    graph = networkx.empty_graph(ordered)
    graph.add_edges_from([*alike, *(pair for pair in pairs if distance(*pair) <= radius)])
    return {each: number for number, group in enumerate(networkx.connected_components(graph)) for each in group}


def _possibly_near(strings: Sequence[str], radius: float) -> Iterator[tuple[int, int]]:
    """The matcher is slow, but its ratio is never above rapidfuzz's, which rules out nearly every pair."""
    for first in range(0, len(strings), _ROWS_AT_ONCE):
        rows = strings[first : first + _ROWS_AT_ONCE]
        ratios = process.cdist(rows, strings, scorer=fuzz.ratio, score_cutoff=max(0, 99.9 - 100 * radius))
        yield from ((first + i, j) for i, j in np.argwhere(ratios).tolist())
