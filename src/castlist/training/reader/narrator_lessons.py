"""What the narrator network is shown: real books, written scenes, and novels retold in the first person."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from castlist.people.reader.blocks import NAMELESS, make_blocks
from castlist.people.reader.script import OUTSIDER, UNKNOWN, Script, Site
from castlist.people.reader.vocabulary import Vocabulary
from castlist.training.reader.labels import Narrators
from castlist.training.reader.material import Material
from castlist.training.reader.narrator_network import NarratorNetwork
from castlist.training.reader.optimisation import optimise
from castlist.training.reader.retelling import Retelling
from castlist.training.reader.samples import Source

_RATE, _DECAY = 4e-3, 0.2
_PART_ROWS = (10_000, 150_000)


@dataclass(frozen=True, eq=False)
class Telling:
    persons: Tensor
    blocks: Tensor
    is_right: Tensor  # block x slot
    words: Tensor  # for the narrator, in each block


def labelled_telling(source: Source, narrators: Narrators, vocabulary: Vocabulary) -> Telling:
    return _telling(source.script, _narrator_of_each_row(source, narrators), vocabulary)


def _narrator_of_each_row(source: Source, narrators: Narrators) -> np.ndarray:
    """Of several entries for one narrator, the most named is right."""
    people = [min(source.entries(names), default=NAMELESS) if names else OUTSIDER for _, names in narrators]
    stretches = np.searchsorted([start for start, _ in narrators], source.script["end"], side="right") - 1
    return np.array(people, dtype=np.int32).take(stretches)


def _telling(script: Script, narrators: np.ndarray, vocabulary: Vocabulary) -> Telling:
    blocks = make_blocks(script, vocabulary)
    words = np.add.reduceat(script["site"] == Site.NARRATOR, blocks.firsts, dtype=np.float32)
    is_right = narrators[(blocks.firsts + np.r_[blocks.firsts[1:], len(script)]) // 2, None] == blocks.people
    is_right[~is_right.any(axis=1), 1] = True  # One who is not among the candidates has no name for the network.
    return Telling(*map(torch.from_numpy, (blocks.inputs["persons"], blocks.inputs["blocks"], is_right, words)))


def train_narrators(material: Material, steps: int, seed: int) -> NarratorNetwork:
    """Each step has a part of any book, a part of one with a narrator, a scene, and two retellings."""
    torch.manual_seed(seed)
    network, rng, vocabulary = NarratorNetwork(), np.random.default_rng(seed), material.vocabulary
    retelling = Retelling(vocabulary, rng)
    books = [(source.script, _narrator_of_each_row(source, narrators)) for source, narrators in material.narrated]
    first_person = [book for book in books if np.mean(book[1] != OUTSIDER) > 0.1]
    third_person = [source for source, narrators in material.narrated if not any(names for _, names in narrators)]
    scenes = [labelled_telling(*scene, vocabulary) for scene in material.narrated_scenes]

    def loss_at(_: float) -> Tensor:
        scripts = [_any_part(*own[rng.integers(len(own))], rng) for own in (books, first_person) if own]
        scripts += [retelling.retell(third_person[rng.integers(len(third_person))]) for _ in third_person[:2]]
        tellings = [_telling(*each, vocabulary) for each in scripts]
        tellings += [scenes[rng.integers(len(scenes))] for _ in scenes[:1]]
        return torch.stack([_loss(network, telling) for telling in tellings]).sum()

    optimise(network, loss_at, steps, _RATE, _DECAY)
    return network


def _any_part(script: Script, narrators: np.ndarray, rng: np.random.Generator) -> tuple[Script, np.ndarray]:
    """With some of its names forgotten, so that no book can be known by its counts."""
    length = int(np.exp(rng.uniform(*np.log(_PART_ROWS))))
    first = int(rng.integers(max(1, len(script) - length)))
    rows = script[first : first + length].copy()
    kept = rng.uniform(0.3, 1.5, rows["person"].max() + 3)
    rows["person"][rng.random(len(rows)) > kept[rows["person"]]] = UNKNOWN
    return rows, narrators[first : first + length]


def _loss(network: NarratorNetwork, telling: Telling) -> Tensor:
    logits = network(telling.persons, telling.blocks)
    losses = functional.cross_entropy(logits, telling.is_right.float(), reduction="none")
    weights = telling.words.sqrt()
    return (losses * weights).sum() / (weights.sum() + 10)
