"""Lay vectors out on a plane."""

import numpy as np
from threadpoolctl import threadpool_limits

from castlist.trajectories.kernel import Matrix

_PERPLEXITY = 60  # more than one path has points, so that each is placed by the others too
_ITERATIONS = 500


def project(vectors: Matrix, seed: int) -> Matrix:
    """t-SNE of vectors of length one, between which Euclidean and cosine distance agree in order."""
    from sklearn.manifold import TSNE  # slow to import

    if len(vectors) < 3:  # too few for t-SNE, and one axis holds their distance exactly
        along = np.linalg.norm(vectors - vectors[:1], axis=1)
        return np.column_stack([along, np.zeros_like(along)])
    perplexity = min(_PERPLEXITY, max(1, (len(vectors) - 1) / 3))
    # On several threads the order of sums varies, and the picture with it.
    with threadpool_limits(1, user_api="openmp"):
        points: Matrix = TSNE(perplexity=perplexity, max_iter=_ITERATIONS, random_state=seed).fit_transform(vectors)
    return points


def scale(vectors: Matrix) -> tuple[Matrix, float]:
    """Classical scaling: the plane that keeps the distances best, and the share of the variance that it holds."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    plane = axes[:, [-1, -2]]
    plane *= np.where(centred[0] @ plane < 0, -1, 1)  # An axis has no sign of its own.
    return centred @ plane, float(variances[-2:].sum() / variances.sum()) if variances.sum() > 0 else 1.0
