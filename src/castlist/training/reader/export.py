"""Write the reader's networks as a model folder, with probabilities that are calibrated."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from castlist.models.manifest import write_manifest
from castlist.people.reader.blocks import BLOCK_WIDTH, PERSON_WIDTH
from castlist.people.reader.model import FEATURES, LABELS, NARRATOR_WEIGHTS, VOCABULARY, WEIGHTS
from castlist.people.reader.script import Site
from castlist.people.reader.vocabulary import Vocabulary
from castlist.people.reader.windows import Inputs
from castlist.training.export import quietly
from castlist.training.reader.narrator_network import NarratorNetwork
from castlist.training.reader.network import ReaderNetwork
from castlist.training.reader.scores import Temperatures


class _OneWindow(nn.Module):
    def __init__(self, network: ReaderNetwork, temperatures: Temperatures) -> None:
        super().__init__()
        self.network, self.temperatures = network, temperatures

    def forward(
        self, words: Tensor, shapes: Tensor, spans: Tensor, site_kinds: Tensor, *rest: Tensor
    ) -> Sequence[Tensor]:
        logits = self.network(words, shapes, *(table[None] for table in (spans, site_kinds, *rest)))[-1]
        own = self.temperatures
        people = logits.people[0] / torch.where(site_kinds == Site.QUOTATION, own.speakers, own.words)[:, None]
        return people.softmax(-1), (logits.addressees[0] / own.addressees).sigmoid(), logits.kinds[0].softmax(-1)


class _Narrators(nn.Module):
    def __init__(self, network: NarratorNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, persons: Tensor, blocks: Tensor) -> Tensor:
        probabilities: Tensor = self.network(persons, blocks).softmax(-1)
        return probabilities


def export_reader(
    folder: Path,
    networks: tuple[ReaderNetwork, NarratorNetwork],
    temperatures: Temperatures,
    vocabulary: Vocabulary,
    window: Inputs,
) -> None:
    """`window` is any one, to trace the network with."""
    _trace(
        _OneWindow(networks[0], temperatures),
        {name: torch.from_numpy(table) for name, table in window.items()},
        {"words": {0: "words"}, "shapes": {0: "words"}},
        folder / WEIGHTS,
    )
    _trace(
        _Narrators(networks[1]),
        {"persons": torch.zeros(5, 3, PERSON_WIDTH), "blocks": torch.zeros(5, BLOCK_WIDTH)},
        {"persons": {0: "blocks", 1: "slots"}, "blocks": {0: "blocks"}},
        folder / NARRATOR_WEIGHTS,
    )
    (folder / VOCABULARY).write_text("".join(f"{word}\n" for word in vocabulary.words), encoding="utf-8")
    write_manifest(folder, LABELS, WEIGHTS, NARRATOR_WEIGHTS, VOCABULARY, features=FEATURES)


def _trace(network: nn.Module, inputs: dict[str, Tensor], free_axes: dict[str, dict[int, str]], path: Path) -> None:
    with quietly():
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes=free_axes,
            opset_version=17,
            dynamo=False,
        )
