"""One place on the page for each character, which holds for every chapter's network."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from castlist.cast.model import Character
from castlist.interactions.model import Interaction

Table = NDArray[np.float32]

_SPOTS = 700
_LEADS = 30  # who share out the page among themselves; the rest fit in between
_SWEEPS = 12
_LABEL_SHAPE = np.array([1.0, 1.15], dtype=np.float32)  # The page is wider than it is high, and so is a name.
_ROOM = 0.16  # that a lead wants to itself


def lay_out(characters: Sequence[Character], interactions: Iterable[Interaction]) -> dict[str, tuple[float, float]]:
    """Across and down, from 0 to 1. Each takes the spot nearest to those they talk with that crowds nobody.

    Minor characters who never share a chapter may share a spot, since no chapter's network shows both.
    """
    if not characters:
        return {}
    pulls, is_met = _ties(characters, interactions)
    spots = _sunflower()
    far = np.linalg.norm((spots[:, None] - spots) * _LABEL_SHAPE, axis=2)
    leads = min(_LEADS, len(characters))
    room = _ROOM * min(2.0, (_LEADS / leads) ** 0.5)
    crowding, inward = (room / (far + 0.01)) ** 4 * 0.03, 0.02 * far[0]
    places = np.zeros(len(characters), dtype=np.int64)

    def settle(who: int, among: int, weight: float) -> None:
        others = np.flatnonzero(is_met[who, :among])
        near = pulls[who, others] / max(float(pulls[who, others].sum()), 1e-9)
        costs = near @ far[places[others]] + weight * crowding[places[others]].sum(axis=0) + inward
        places[who] = costs.argmin()

    for who in range(leads):
        settle(who, who, 0.02)
    for weight in np.geomspace(0.02, 1, _SWEEPS).tolist():  # They gather first, and make room by degrees.
        for who in range(leads):
            settle(who, leads, weight)
    for who in range(leads, len(characters)):
        settle(who, who, 0.5)
    points = spots[places].astype(float).round(3).tolist()
    return {character.id: (x, y) for character, (x, y) in zip(characters, points, strict=True)}


def _ties(characters: Sequence[Character], interactions: Iterable[Interaction]) -> tuple[Table, NDArray[np.bool_]]:
    """How strongly each draws each other, and who may be on the page together."""
    rank = {character.id: index for index, character in enumerate(characters)}
    talk = np.zeros((len(rank), len(rank)), dtype=np.float32)
    seen = np.zeros((len(rank), len(characters[0].mentions_by_chapter)), dtype=np.float32)
    for each in interactions:
        talk[rank[each.a], rank[each.b]] += each.strength
        seen[rank[each.a], each.chapter] = seen[rank[each.b], each.chapter] = 1
    is_met = seen @ seen.T > 0
    is_met[: 2 * _LEADS, : 2 * _LEADS] = True
    np.fill_diagonal(is_met, False)
    return (talk + talk.T) ** 0.75, is_met


def _sunflower() -> Table:
    """Evenly spread spots with no rows, so that lines between them seldom pass through a third. The first is central."""
    turns = np.arange(_SPOTS) * np.pi * (3 - np.sqrt(5))
    across, down = np.cos(turns), np.sin(turns)
    reach = 0.5 * np.sqrt(np.arange(_SPOTS) / _SPOTS) / (across**4 + down**4) ** 0.25  # out to a rounded square
    spots: Table = (0.5 + reach[:, None] * np.column_stack([across, down])).astype(np.float32)
    return spots
