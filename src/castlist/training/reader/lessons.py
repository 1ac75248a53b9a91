"""What the reader's network is shown, step by step."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from castlist.people.reader.vocabulary import Vocabulary
from castlist.people.reader.windows import SITES
from castlist.training.plan import Tuning
from castlist.training.reader.batches import Example, example_of, loss_of, stack
from castlist.training.reader.hardening import as_short_story, with_missing_turns, with_true_genders
from castlist.training.reader.material import Material
from castlist.training.reader.network import WORD_WIDTH, ReaderNetwork
from castlist.training.reader.optimisation import optimise
from castlist.training.reader.samples import Sample, unlabelled_sample
from castlist.training.reader.variations import Variations

_BATCH = 8  # windows
_RATE, _DECAY = 6e-3, 0.1
_SHORT = 0.1  # the share of windows that are cut short, as a book's last is
_UNLABELLED_ROWS = 3500


@dataclass(frozen=True)
class Course:
    steps: float  # as a share of the first course's
    rate: float  # likewise
    unlabelled: tuple[float, float]  # the share of windows without labels, at the start and at the end
    forgotten: float  # the share of words
    is_hard: bool


# By the end of the first, the network knows many labelled stretches by heart. The second makes it read again.
COURSES = (Course(1, 1, (0.5, 0.2), 0.04, is_hard=False), Course(0.27, 0.6, (0.7, 0.4), 0.15, is_hard=True))


class Lessons:
    def __init__(self, material: Material, course: Course, rng: np.random.Generator) -> None:
        self._material, self._course, self._rng = material, course, rng
        self._variations = Variations(material.vocabulary, rng, course.forgotten)
        self._labelled = material.labelled
        self._upcoming: list[int] = []
        lengths = np.sqrt([len(novel.script) for novel in material.novels])
        self._novel_shares = lengths / lengths.sum()

    def loss(self, network: ReaderNetwork, done: float) -> Tensor:
        """On a new batch. `done` is the share of the course that lies behind."""
        inputs, answers = stack([self._example(done) for _ in range(_BATCH)], network.words.weight.device)
        return loss_of(network(**inputs), answers)

    def _example(self, done: float) -> Example:
        is_labelled = self._rng.random() > float(np.interp(done, (0, 1), self._course.unlabelled))
        sample = self._next_labelled() if is_labelled else self._any_pages()
        sample = self._variations.vary(sample, is_labelled=is_labelled)
        sample = self._hardened(sample) if self._course.is_hard else sample
        count = int(self._rng.integers(8, SITES)) if self._rng.random() < _SHORT else SITES
        return example_of(sample, self._first_site(sample, count), count)

    def _hardened(self, sample: Sample) -> Sample:
        rng, vocabulary = self._rng, self._material.vocabulary
        with_true_genders(sample, vocabulary)
        if rng.random() < 0.25:
            sample = replace(sample, rows=self._variations.with_joined_turns(sample.rows))
        if rng.random() < 0.4:
            sample = with_missing_turns(sample, vocabulary, rng)
        return as_short_story(sample, rng) if rng.random() < 0.2 else sample

    def _next_labelled(self) -> Sample:
        self._upcoming = self._upcoming or self._rng.permutation(len(self._labelled)).tolist()
        return self._labelled[self._upcoming.pop()]

    def _any_pages(self) -> Sample:
        novel = self._material.novels[self._rng.choice(len(self._novel_shares), p=self._novel_shares)]
        first = int(self._rng.integers(max(1, len(novel.script) - _UNLABELLED_ROWS)))
        last = min(first + _UNLABELLED_ROWS, len(novel.script))
        return unlabelled_sample(novel, first, last, self._material.vocabulary)

    def _first_site(self, sample: Sample, count: int) -> int:
        """Of two random windows, the one with more to learn from."""
        weights = sample.rows["weight"][sample.rows["site"] > 0]
        firsts = self._rng.integers(max(1, len(weights) - count + 1), size=2)
        return int(max(firsts, key=lambda first: weights[first : first + count].sum()))


def steps_for(material: Material, epochs: int) -> list[int]:
    """For each course. The first shows each labelled sample so many times."""
    first = math.ceil(epochs * len(material.labelled) / (1 - fmean(COURSES[0].unlabelled)) / _BATCH)
    return [math.ceil(first * course.steps) for course in COURSES]


def train_reader(
    material: Material, word_vectors: Tensor, steps: Sequence[int], tuning: Tuning, device: torch.device
) -> ReaderNetwork:
    torch.manual_seed(tuning.seed)
    network = ReaderNetwork(len(material.vocabulary))
    network.words.weight.data[-len(word_vectors) :, : word_vectors.shape[1]] = word_vectors
    for number, count in enumerate(steps):
        teach(network.to(device), material, number, count, tuning)
    return network.cpu()


def teach(network: ReaderNetwork, material: Material, number: int, steps: int, tuning: Tuning) -> None:
    """The course of this number."""
    lessons = Lessons(material, COURSES[number], np.random.default_rng(tuning.seed + number))
    rate = COURSES[number].rate * (tuning.learning_rate or _RATE)
    optimise(network, partial(lessons.loss, network), steps, rate, _DECAY)


def first_word_vectors(vocabulary: Vocabulary, checkpoint: str) -> Tensor:
    """The principal components of an encoder's own vectors for the words."""
    table = AutoModel.from_pretrained(checkpoint).get_input_embeddings().weight.detach()
    tokenizer = AutoTokenizer.from_pretrained(checkpoint)
    pieces: Sequence[list[int]] = tokenizer(list(vocabulary.words), add_special_tokens=False)["input_ids"]
    vectors = torch.stack([table[each].mean(0) for each in pieces])
    components: Tensor = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False).U[:, :WORD_WIDTH]
    return 0.3 * components / components.std()
