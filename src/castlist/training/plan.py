"""What to train, on what, and how. Importing this needs no PyTorch."""

from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from castlist.models.tasks import Task

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TAGGER = "dslim/bert-base-NER"


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


@dataclass(frozen=True)
class Recipe:
    checkpoint: str
    layers: int | None  # the encoder's first layers, or all; the rest are dropped, for speed
    epochs: int
    learning_rate: float
    longest_passage: int  # in word pieces
    seed: int = 0
    warm_up: float = 0.1
    batch_pieces: int = 1024
    # Half of a small encoder's weights are word vectors. Frozen, they cost no time and learn no names.
    learns_words: bool = False


PAPERS_RECIPE = Recipe(ENCODER, layers=None, epochs=10, learning_rate=2e-5, longest_passage=128, learns_words=True)
_RECIPES = {
    Task.NAMES: Recipe(ENCODER, layers=3, epochs=2, learning_rate=2e-4, longest_passage=48),
    Task.TIES: Recipe(ENCODER, layers=6, epochs=4, learning_rate=1.5e-4, longest_passage=80),
    Task.PAPER: Recipe(ENCODER, layers=6, epochs=3, learning_rate=4e-5, longest_passage=96),
    Task.OWN: Recipe(ENCODER, layers=None, epochs=10, learning_rate=4e-5, longest_passage=128, batch_pieces=512),
}


@dataclass(frozen=True)
class Tuning:
    """What a user can choose about fine-tuning. None keeps the task's usual value."""

    encoder: str = ENCODER
    layers: int | None = None
    epochs: int | None = None
    learning_rate: float | None = None
    device: Device = Device.AUTO
    seed: int = 0

    def applied_to(self, usual: Recipe) -> Recipe:
        return replace(
            usual,
            checkpoint=self.encoder,
            layers=self.layers or usual.layers,
            epochs=self.epochs or usual.epochs,
            learning_rate=self.learning_rate or usual.learning_rate,
            seed=self.seed,
        )


@dataclass(frozen=True)
class Plan:
    novels: Path | None
    out: Path
    tasks: tuple[Task, ...]
    tuning: Tuning = Tuning()
    litbank: Path | None = None
    tagger: str = TAGGER
    passages: Path | None = None  # labelled, for the tie model
    trees: Path | None = None  # labelled pairs, for the pair model
    labels: Path | None = None  # for a relation of the user's own
    stretches: Path | None = None  # the folder of the reader's labels

    def recipe(self, task: Task) -> Recipe:
        return self.tuning.applied_to(_RECIPES[task])
