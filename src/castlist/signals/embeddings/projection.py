"""Lay vectors out on a plane."""

import numpy as np

from castlist.signals.embeddings.compass import Matrix

_PERPLEXITY = 60  # more than one path has points, so that each is placed by the others too
_MOST_FITTED = 850  # The cost is their square, so any more are placed among them.
_PHASES = ((50, 4, 0.5), (250, 1, 0.8))  # steps, exaggeration and momentum
_NEAR = 1.5  # the perplexity with which a point is placed among the fitted ones


def project(vectors: Matrix, seed: int) -> Matrix:
    """t-SNE of vectors of length one.

    Written out, since importing scikit-learn takes longer than all of this. The tests hold it against that library's.
    """
    if len(vectors) < 3:  # too few for t-SNE, and one axis holds their distance exactly
        along = np.linalg.norm(vectors - vectors[:1], axis=1)
        return np.column_stack([along, np.zeros_like(along)])
    fitted, rest = np.split(np.random.default_rng(seed).permutation(len(vectors)), [_MOST_FITTED])
    points = np.empty((len(vectors), 2), dtype=np.float32)
    points[fitted] = _fit(vectors[fitted])
    for some in np.array_split(rest, len(rest) // _MOST_FITTED + 1):
        points[some] = _affinities(1 - vectors[some] @ vectors[fitted].T, _NEAR) @ points[fitted]
    return points


def _fit(vectors: Matrix) -> Matrix:
    count, far = len(vectors), 1 - vectors @ vectors.T
    np.fill_diagonal(far, 1e6)
    wanted = _affinities(far, min(_PERPLEXITY, max(1, (count - 1) / 3)))
    wanted = (wanted + wanted.T) / (2 * count)
    points = scale(vectors)[0]
    points *= 1e-4 / max(points[:, 0].std(), 1e-9)
    moves, gains, ones = np.zeros_like(points), np.ones_like(points), np.ones((count, 1), dtype=np.float32)
    for steps, exaggeration, momentum in _PHASES:
        pulls, rate = exaggeration * wanted, count / exaggeration
        for _ in range(steps):
            squares = (points**2).sum(axis=1, keepdims=True)
            near = np.hstack([-2 * points, squares + 1, ones]) @ np.hstack([points, ones, squares]).T
            np.reciprocal(near, out=near)
            np.fill_diagonal(near, 0)
            forces = near * (-1 / near.sum())
            forces += pulls
            forces *= near
            sums = forces @ np.hstack([points, ones])
            slopes = sums[:, 2:] * points - sums[:, :2]
            gains = np.where(moves * slopes < 0, gains + 0.2, np.maximum(0.8 * gains, 0.01))
            moves = momentum * moves - rate * gains * slopes
            points += moves
    return points


def _affinities(far: Matrix, perplexity: float) -> Matrix:
    """Each row's distances as shares that fall off so fast that about `perplexity` of them count."""
    far = far - far.min(axis=1, keepdims=True)
    sharpness = np.full((len(far), 1), 10, dtype=np.float32)
    for halving in range(10):
        exponents = np.minimum(sharpness * far, 30)  # Smaller shares would be denormal numbers, which are slow.
        odds = np.exp(-exponents)
        totals = odds.sum(axis=1, keepdims=True)
        entropy = np.log(totals) + (exponents * odds).sum(axis=1, keepdims=True) / totals
        sharpness *= np.exp(np.sign(entropy - np.log(perplexity)) * 4 / 2**halving)
    shares: Matrix = odds / totals
    return shares


def scale(vectors: Matrix) -> tuple[Matrix, float]:
    """Classical scaling: the plane that keeps the distances best, and the share of the variance that it holds."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    plane = axes[:, [-1, -2]]
    plane *= np.where(centred[0] @ plane < 0, -1, 1)  # An axis has no sign of its own.
    return centred @ plane, float(variances[-2:].sum() / variances.sum()) if variances.sum() > 0 else 1.0
