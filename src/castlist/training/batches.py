"""Word pieces in batches."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def batches_by_length(lengths: Sequence[int], pieces: int) -> list[list[int]]:
    """Indexes in batches of like length, so that little work goes into padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or lengths[index] * (len(batches[-1]) + 1) > pieces:
            batches.append([])
        batches[-1].append(index)
    return batches


def pad(rows: Sequence[Sequence[int]]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Piece ids as one table, and the mask that tells them from padding."""
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.zeros(mask.shape, dtype=np.int64)
    ids[mask] = np.concatenate(rows)
    return ids, mask.astype(np.int64)
