"""Weigh a pair's numbers into a probability for each role, and a tone."""

import hashlib
import io
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from castlist.models.classifier import softmax
from castlist.models.manifest import read_manifest, unloadable
from castlist.relations.pairs.features import FEATURES, Features
from castlist.relations.pairs.table import Table
from castlist.relations.roles import ROLES, inverse
from castlist.relations.statements import FORMS

# One set of weights goes with the tie model, and one does without it.
WEIGHTS = {True: "weights.npz", False: "weights-without-ties.npz"}
HIDDEN = 48

_INVERSES = [ROLES.index(inverse(role)) for role in ROLES]
_PAIRS_AT_ONCE = 256


def layer_shapes(general: int, claimed: int) -> dict[str, tuple[int, ...]]:
    return {
        "general": (general, HIDDEN),
        "claimed": (claimed, HIDDEN),
        "claimed_back": (claimed, HIDDEN),
        "role": (len(ROLES), HIDDEN),
        "total": (claimed,),
        "others": (len(ROLES), HIDDEN),
        "others_back": (len(ROLES), HIDDEN),
        "out": (HIDDEN,),
        "out_by_role": (len(ROLES), HIDDEN),
        "direct": (claimed,),
        "bias": (len(ROLES),),
    }


def role_scores(w: Mapping[str, Any], general: Any, claimed: Any, drop: Callable[[Any], Any] = lambda x: x) -> Any:
    """Pair x role, for NumPy and for PyTorch alike.

    Most weights are shared between roles, so what a form of words is worth for fathers holds for cousins. A score
    is the sum of the two directions', so "a is b's parent" and "b is a's child" cannot differ.
    """
    back, totals = claimed[:, [1, 0]], claimed @ w["total"]
    common = drop(general) @ w["general"] + totals @ w["others"] + totals[:, [1, 0]] @ w["others_back"]
    hidden = common[:, :, None] + w["role"] + claimed @ w["claimed"] + back[:, :, _INVERSES] @ w["claimed_back"]
    scores = (drop(hidden * (hidden > 0)) * (w["out"] + w["out_by_role"])).sum(-1) + claimed @ w["direct"] + w["bias"]
    return scores[:, 0] + scores[:, 1][:, _INVERSES]


def tone_inputs(features: Features) -> Table:
    """Tone is the same both ways, so it is read from the two directions' mean and their difference."""
    general, stated = features.general, features.claimed[..., : len(FORMS)].mean(axis=1).sum(axis=2) / 2
    return np.hstack(
        [general.mean(axis=1), abs(general[:, 0] - general[:, 1]) / 2, stated, np.ones_like(stated[:, :1])]
    )


class PairModel:
    """A few networks that were trained alike; their probabilities are averaged."""

    def __init__(self, weights: Mapping[str, Table], fingerprint: str = "") -> None:
        self.weights, self.fingerprint = weights, fingerprint

    @classmethod
    def load(cls, folder: Path, *, with_ties: bool) -> "PairModel":
        read_manifest(folder, ROLES, FEATURES)
        try:
            stored = (folder / WEIGHTS[with_ties]).read_bytes()
            with np.load(io.BytesIO(stored)) as arrays:
                return cls(dict(arrays), hashlib.sha256(stored).hexdigest())
        except (OSError, ValueError, EOFError, BadZipFile) as error:
            raise unloadable(folder) from error

    def probabilities(self, features: Features) -> Table:
        """Pair x role: a's role to b."""
        members = len(self.weights["bias"])
        probabilities = np.zeros((len(features.pairs), len(ROLES)), dtype=np.float32)
        for member in range(members):
            own = {name: table[member] for name, table in self.weights.items() if name != "tone"}
            for start in range(0, len(probabilities), _PAIRS_AT_ONCE):
                part = slice(start, start + _PAIRS_AT_ONCE)
                probabilities[part] += (
                    softmax(role_scores(own, features.general[part], features.claimed[part])) / members
                )
        return probabilities

    def tones(self, features: Features) -> Table:
        tones: Table = np.clip(tone_inputs(features) @ self.weights["tone"], -1, 1)
        return tones
