"""Calibrate the reader on stretches of books that it did not learn from, and score it there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from castlist.doc.quotes import QUOTE_KINDS
from castlist.english.pronouns import FORMS
from castlist.people.reader.script import Site
from castlist.people.reader.vocabulary import Vocabulary
from castlist.people.reader.windows import SITE_FEATURES, SITES, SLOT_FEATURES
from castlist.training.reader.batches import example_of, stack
from castlist.training.reader.narrator_lessons import Telling
from castlist.training.reader.narrator_network import NarratorNetwork
from castlist.training.reader.network import Logits, ReaderNetwork
from castlist.training.reader.samples import Sample

_TEMPERATURES = np.geomspace(0.5, 3, 60).tolist()
_SURE = 0.8


@dataclass(frozen=True)
class Temperatures:
    """What each kind of logit is divided by."""

    speakers: float = 1.0
    words: float = 1.0
    addressees: float = 1.0


@dataclass(frozen=True)
class Score:
    what: str
    size: int
    right: float
    sure: float  # the share whose probability is 0.8 or more
    right_if_sure: float


class Trial:
    """The network's answers for the middle window of each sample."""

    def __init__(self, network: ReaderNetwork, samples: Sequence[Sample], vocabulary: Vocabulary) -> None:
        self._inputs, self._answers = stack([example_of(each, _middle(each)) for each in samples], torch.device("cpu"))
        with torch.no_grad():
            self._logits: Logits = network(**self._inputs)[-1]
        words = self._inputs["words"][self._inputs["spans"][..., 0]]
        self._is_they = torch.from_numpy(vocabulary.among(FORMS["they"]))[words]
        self._is_labelled = self._answers["weights"] == 1
        self._is_quotation = self._inputs["site_kinds"] == Site.QUOTATION
        self._has_addressees = self._answers["addressees"].any(-1)

    def temperatures(self) -> Temperatures:
        """Those that make the labels likeliest."""
        people, logits = self._answers["people"], self._logits
        speakers, words = (
            _best(functional.cross_entropy, logits.people[chosen], people[chosen])
            for chosen in (self._is_labelled & self._is_quotation, self._is_labelled & ~self._is_quotation)
        )
        heard = logits.addressees[self._has_addressees], self._answers["addressees"][self._has_addressees]
        return Temperatures(speakers, words, _best(functional.binary_cross_entropy_with_logits, *heard))

    def scores(self, temperatures: Temperatures) -> Iterator[Score]:
        sites, answers, logits = self._inputs["site_kinds"], self._answers, self._logits
        opens_turn = self._inputs["site_features"][..., SITE_FEATURES.index("opens_turn")] > 0
        people = functional.one_hot(answers["people"], logits.people.shape[-1])
        speakers, words = ((logits.people / each).softmax(-1) for each in (temperatures.speakers, temperatures.words))
        addressees = (logits.addressees / temperatures.addressees).sigmoid()
        kinds = functional.one_hot(answers["kinds"].clamp(0), logits.kinds.shape[-1])
        is_pronoun = self._is_labelled & (sites == Site.PRONOUN)
        for what, chosen, probabilities, is_right in (
            ("Speakers of turns", self._is_labelled & opens_turn, speakers, people),
            ("Addressees of turns", self._has_addressees & opens_turn, addressees, answers["addressees"]),
            ("He and she", is_pronoun & ~self._is_they, words, people),
            ("They, for one person", is_pronoun & self._is_they & (answers["people"] > 0), words, people),
            ("Nouns for a person", self._is_labelled & (sites == Site.NOUN), words, people),
            *(
                (f"Kind: {kind}", answers["kinds"] == index, logits.kinds.softmax(-1), kinds)
                for index, kind in enumerate((*QUOTE_KINDS, "no utterance"))
            ),
        ):
            if chosen.any():
                yield _score(what, probabilities[chosen], is_right[chosen])


def penalise_clashes(network: ReaderNetwork, vocabulary: Vocabulary, penalty: float) -> None:
    """Make it so much less likely, as a logit, that "he" is a woman or "she" a man."""
    for pronouns, feature in ((FORMS["male"], "is_female"), (FORMS["female"], "is_male")):
        network.clashes[vocabulary.numbers(pronouns), SLOT_FEATURES.index(feature)] = -penalty


def score_narrators(network: NarratorNetwork, tellings: Sequence[Telling]) -> Iterator[Score]:
    """Over each "I", "me" and "my" of the narration."""
    tables = []
    with torch.no_grad():
        for each in tellings:
            confidences, slots = network(each.persons, each.blocks).softmax(-1).max(-1, keepdim=True)
            tables.append(
                torch.cat([confidences, each.is_right.gather(1, slots)], 1).repeat_interleave(each.words.long(), 0)
            )
    if tables and len(words := torch.cat(tables)):
        yield _score("Narrator", words[:, :1], words[:, 1:])


def _middle(sample: Sample) -> int:
    weights = sample.rows["weight"][sample.rows["site"] > 0]
    labelled = np.flatnonzero(weights == weights.max())
    return max(0, min(int(labelled[0] + labelled[-1] - SITES) // 2, len(weights) - SITES))


def _best(loss: Callable[[Tensor, Tensor], Tensor], logits: Tensor, answers: Tensor) -> float:
    return min(_TEMPERATURES, key=lambda each: loss(logits / each, answers).item()) if len(logits) else 1.0


def _score(what: str, probabilities: Tensor, is_right: Tensor) -> Score:
    confidences, choices = probabilities.max(-1, keepdim=True)
    hits, is_sure = is_right.gather(1, choices).float(), confidences >= _SURE
    return Score(what, len(hits), hits.mean().item(), is_sure.float().mean().item(), hits[is_sure].mean().item())
