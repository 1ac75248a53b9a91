"""DBSCAN over strings, on precomputed sequence-matcher distances."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

import numpy as np
from rapidfuzz import fuzz, process

_ROWS_AT_ONCE = 512


def distance(a: str, b: str) -> float:
    """One minus the sequence matcher's ratio, which depends on the order of its arguments."""
    return 1 - SequenceMatcher(None, min(a, b), max(a, b), autojunk=False).ratio()


def cluster(strings: Iterable[str], radius: float, alike: Iterable[tuple[str, str]] = ()) -> dict[str, int]:
    """Each string's cluster. The pairs in `alike` are at no distance, whatever their spelling."""
    # These take over a second to import, which a refusal of the book should not wait for.
    from scipy.sparse import csr_matrix
    from sklearn.cluster import DBSCAN
    from sklearn.neighbors import sort_graph_by_row_values

    ordered = sorted(set(strings))
    if not ordered:
        return {}
    row = {string: index for index, string in enumerate(ordered)}
    near = {(i, j): distance(ordered[i], ordered[j]) for i, j in _possibly_near(ordered, radius)}
    near |= {pair: 0.0 for a, b in alike for pair in ((row[a], row[b]), (row[b], row[a]))}
    graph = csr_matrix((list(near.values()), np.array(list(near)).T), shape=(len(ordered),) * 2)
    graph = sort_graph_by_row_values(graph, warn_when_not_sorted=False)
    labels = DBSCAN(eps=radius, min_samples=1, metric="precomputed").fit_predict(graph)
    return dict(zip(ordered, labels.tolist(), strict=True))


def _possibly_near(strings: Sequence[str], radius: float) -> Iterator[tuple[int, int]]:
    """The matcher is slow, but its ratio is never above rapidfuzz's, which rules out nearly every pair."""
    for first in range(0, len(strings), _ROWS_AT_ONCE):
        rows = strings[first : first + _ROWS_AT_ONCE]
        ratios = process.cdist(rows, strings, scorer=fuzz.ratio, score_cutoff=max(0, 99.9 - 100 * radius))
        yield from ((first + i, j) for i, j in np.argwhere(ratios).tolist())
