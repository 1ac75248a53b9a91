"""Windows of samples as tensors, and the loss on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from castlist.people.reader.script import ROW, UNKNOWN, Script, known_mentions
from castlist.people.reader.windows import SITES, SLOTS, Inputs, make_window, padded, site_rows
from castlist.training.reader.network import Logits
from castlist.training.reader.samples import Sample

_ROUND_WEIGHTS = (0.2, 0.3, 1.0)
_ADDRESSEE_WEIGHT, _KIND_WEIGHT = 0.4, 1.0


@dataclass(frozen=True, eq=False)
class Example:
    inputs: Inputs
    answers: Inputs


def example_of(sample: Sample, first: int, count: int = SITES) -> Example:
    """The window of `count` sites from the sample's site of index `first`."""
    span = site_rows(np.flatnonzero(sample.rows["site"]), first, count, len(sample.rows))
    rows, outside = sample.rows[span], np.concatenate([sample.rows[: span.start], sample.rows[span.stop :]])
    around = np.concatenate([sample.around, _plain(known_mentions(outside))])
    window = make_window(_plain(rows), around, sample.people)
    sites = rows[window.sites]
    addressees = window.slots_of(sites["addressees"].ravel()).reshape(sites["addressees"].shape)
    answers = {
        "people": padded(window.slots_of(sites["answer"]).clip(0), SITES),
        "weights": padded(sites["weight"], SITES),
        "addressees": padded((addressees[..., None] == np.arange(SLOTS)).any(axis=1).astype(np.float32), SITES),
        "kinds": padded(sites["kind"].astype(np.int64), SITES, UNKNOWN),
    }
    return Example(window.inputs, answers)


def _plain(rows: Script) -> Script:
    return rows[list(ROW.names or ())].astype(ROW)


def stack(examples: Sequence[Example], device: torch.device) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """The network's inputs, and the right answers."""
    tables = {name: [each.inputs[name] for each in examples] for name in examples[0].inputs}
    offsets = np.cumsum([0, *map(len, tables["words"])])[:-1]
    inputs = {name: (np.concatenate if name in ("words", "shapes") else np.stack)(own) for name, own in tables.items()}
    inputs["spans"] += offsets[:, None, None]
    answers = {name: np.stack([each.answers[name] for each in examples]) for name in examples[0].answers}
    return _tensors(inputs, device), _tensors(answers, device)


def _tensors(tables: Inputs, device: torch.device) -> dict[str, Tensor]:
    return {name: torch.from_numpy(table).to(device) for name, table in tables.items()}


def loss_of(rounds: Sequence[Logits], answers: dict[str, Tensor]) -> Tensor:
    """For each window. Every round is asked for the answers, and the last counts most."""
    has_addressees = answers["addressees"].amax(-1)
    total = torch.zeros((), device=has_addressees.device)
    for weight, logits in zip(_ROUND_WEIGHTS, rounds, strict=True):
        people = functional.cross_entropy(logits.people.transpose(1, 2), answers["people"], reduction="none")
        addressees = functional.binary_cross_entropy_with_logits(
            logits.addressees, answers["addressees"], reduction="none"
        )
        kinds = functional.cross_entropy(
            logits.kinds.transpose(1, 2), answers["kinds"], ignore_index=UNKNOWN, reduction="none"
        )
        sites = people * answers["weights"] + _ADDRESSEE_WEIGHT * addressees.sum(-1) * has_addressees
        total = total + weight * (sites + _KIND_WEIGHT * kinds).sum()
    return total / len(has_addressees)
