"""One place on the page for each character, which holds for every chapter's network."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from castlist.doc.interactions import Interaction
from castlist.doc.people import Character

Table = NDArray[np.float64]

_SPOTS = 500
_LEADS = 30  # who share out the page among themselves; the rest fit in between
_STEPS, _SWEEPS = 150, 4
_LABEL_SHAPE = np.array([1.0, 1.15])  # The page is wider than it is high, and so is a name.
_ROOM = 0.16  # that a lead wants to itself


def lay_out(characters: Sequence[Character], interactions: Iterable[Interaction]) -> dict[str, tuple[float, float]]:
    """Across and down, from 0 to 1. Each takes the spot nearest to where they belong that crowds nobody.

    Minor characters who never share a chapter may share a spot, since no chapter's network shows both.
    """
    if not characters:
        return {}
    talk, is_met = _ties(characters, interactions)
    leads = min(_LEADS, len(characters))
    spots = _on_page(np.arange(_SPOTS) / _SPOTS, np.arange(_SPOTS) * np.pi * (3 - np.sqrt(5)))  # a sunflower's seeds
    far = _gaps(spots * _LABEL_SHAPE)
    crowding = 0.03 * (_ROOM * min(2.0, (_LEADS / leads) ** 0.5) / (far + 0.01)) ** 4
    astray = np.linalg.norm(_evenly(_drawn_together(talk[:leads, :leads]))[:, None] - spots, axis=2)
    places = np.zeros(len(characters), dtype=np.int64)
    places[:leads] = astray.argmin(axis=1)
    for who in [*reversed(range(leads))] * _SWEEPS:
        places[who] = (astray[who] + crowding[np.delete(places[:leads], who)].sum(axis=0)).argmin()
    for who in range(leads, len(characters)):
        others = np.flatnonzero(is_met[who, :who])
        near = talk[who, others] / max(float(talk[who, others].sum()), 1e-9)
        places[who] = (near @ far[places[others]] + 0.5 * crowding[places[others]].sum(axis=0)).argmin()
    return {each.id: (x, y) for each, (x, y) in zip(characters, spots[places].round(3).tolist(), strict=True)}


def _ties(characters: Sequence[Character], interactions: Iterable[Interaction]) -> tuple[Table, NDArray[np.bool_]]:
    """How much each talks with each other, and who may be on the page together."""
    rank = {character.id: index for index, character in enumerate(characters)}
    talk = np.zeros((len(rank), len(rank)))
    seen = np.zeros((len(rank), len(characters[0].mentions_by_chapter)), dtype=np.float32)
    for each in interactions:
        a, b = rank[each.a], rank[each.b]
        talk[a, b] = talk[b, a] = talk[a, b] + each.strength
        seen[a, each.chapter] = seen[b, each.chapter] = 1
    is_met = seen @ seen.T > 0
    is_met[: 2 * _LEADS, : 2 * _LEADS] = True
    return talk, is_met


def _drawn_together(talk: Table) -> Table:
    """Points whose distances follow the shortest paths through the talk, by stress majorisation."""
    lengths = 1 / (0.15 + (talk / max(talk.max(), 1e-9)) ** 0.4)
    for middle in range(len(talk)):
        lengths = np.minimum(lengths, lengths[:, middle, None] + lengths[middle])
    weights = (1 - np.eye(len(talk))) / lengths**2
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    points = _on_page(np.arange(len(talk)) / len(talk), np.arange(len(talk)) * 2.4)
    for _ in range(_STEPS):
        pushes = weights * lengths / (_gaps(points) + 1e-9)
        points = solver @ (np.diag(pushes.sum(axis=1)) - pushes) @ points
    return points


def _evenly(points: Table) -> Table:
    """Over the whole page, in the same order outwards and around."""
    outwards, around = np.hypot(*points.T), np.arctan2(*points.T)
    shares = [(each.argsort(kind="stable").argsort() + 0.5) / len(points) for each in (outwards, around)]
    return _on_page(shares[0], 2 * np.pi * shares[1])


def _on_page(shares: np.ndarray, turns: np.ndarray) -> Table:
    """A point's share is that of the page, a rounded square, which lies nearer to the middle than it."""
    across, down = np.cos(turns), np.sin(turns)
    reach = 0.5 * np.sqrt(shares) / (across**4 + down**4) ** 0.25
    points: Table = 0.5 + reach[:, None] * np.column_stack([across, down])
    return points


def _gaps(points: Table) -> Table:
    gaps: Table = np.hypot(*(axis[:, None] - axis for axis in points.T))
    return gaps
