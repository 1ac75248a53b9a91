"""What to train, on what, and how. Importing this needs no PyTorch."""

from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TAGGER = "dslim/bert-base-NER"


class Task(StrEnum):
    NAMES = "names"
    RELATIONS = "relations"


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


@dataclass(frozen=True)
class Recipe:
    checkpoint: str
    layers: int  # the encoder's first layers; the rest are dropped, for speed
    epochs: int
    learning_rate: float
    longest_passage: int  # in word pieces
    seed: int = 0
    warm_up: float = 0.1
    batch_pieces: int = 1024


_RECIPES = {
    Task.NAMES: Recipe(ENCODER, layers=3, epochs=2, learning_rate=2e-4, longest_passage=48),
    Task.RELATIONS: Recipe(ENCODER, layers=6, epochs=3, learning_rate=4e-5, longest_passage=96),
}


@dataclass(frozen=True)
class Plan:
    novels: Path
    out: Path
    litbank: Path | None = None
    tasks: tuple[Task, ...] = tuple(Task)
    encoder: str = ENCODER
    tagger: str = TAGGER
    layers: int | None = None
    epochs: int | None = None
    learning_rate: float | None = None
    device: Device = Device.AUTO
    seed: int = 0

    def recipe(self, task: Task) -> Recipe:
        usual = _RECIPES[task]
        return replace(
            usual,
            checkpoint=self.encoder,
            layers=self.layers or usual.layers,
            epochs=self.epochs or usual.epochs,
            learning_rate=self.learning_rate or usual.learning_rate,
            seed=self.seed,
        )
