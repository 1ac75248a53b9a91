"""Make the pair model from labelled family trees and relations."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from castlist.models.manifest import write_manifest
from castlist.models.pointer import OnnxPointer
from castlist.models.tasks import Task
from castlist.people.tally import tally
from castlist.relations import tie_model
from castlist.relations.cues import find_cues
from castlist.relations.mention_index import MentionIndex
from castlist.relations.pair_sentences import PairSentences
from castlist.relations.pairs.features import FEATURES, Features, describe_pairs
from castlist.relations.pairs.network import WEIGHTS, PairModel, layer_shapes, role_scores, tone_inputs
from castlist.relations.pairs.table import Table
from castlist.relations.roles import ROLES, category_of
from castlist.relations.solver import IS_FAMILY
from castlist.relations.survey import Survey, survey_book, with_readings
from castlist.training.card import write_card
from castlist.training.label_files import NONE
from castlist.training.scoring import Score, measure_probabilities
from castlist.training.trees import UNCLEAR, Tree, tree_of
from castlist.training.workshop import Workshop, too_few

logger = logging.getLogger(__name__)

_MEMBERS, _EPOCHS, _BATCH = 6, 20, 128
_RATE, _DECAY, _DROPOUT = 5e-3, 1.0, 0.2
_TONE_RIDGE = 20
_FOLDS = 4
_EXCERPT = 60_000  # characters


@dataclass(frozen=True, eq=False)
class PairExamples:
    general: Table
    claimed: Table
    is_right: NDArray[np.bool_]  # pair x role
    tones: Table  # NaN where there is none

    @property
    def features(self) -> Features:
        return Features([("", "")] * len(self.tones), self.general, self.claimed)


def make_pair_model(shop: Workshop, folder: Path) -> None:
    pointer, seed = shop.models().load(Task.TIES, OnnxPointer, tie_model.LABELS), shop.plan.tuning.seed
    books: dict[bool, dict[str, PairExamples]] = {with_ties: {} for with_ties in WEIGHTS}
    for novel, rows in zip(shop.novels(list(shop.trees)), shop.trees.values(), strict=True):
        for with_ties, own in books.items():
            survey = survey_book(novel.book, novel.cast, novel.quotes)
            survey = with_readings(survey, pointer) if with_ties else survey
            if len((examples := label_survey(survey, tree_of(novel, rows))).tones):
                own[novel.key] = examples
    if not all(books.values()):
        raise too_few(Task.PAIRS)
    scores: list[Score] = []
    for with_ties, own in books.items():
        what = f"{'with' if with_ties else 'without'} the tie model"
        logger.info("Training the pair model %s", what)
        scores += _cross_validate(what, list(own.values()), seed) if len(own) >= _FOLDS else ()
        np.savez(
            folder / WEIGHTS[with_ties], allow_pickle=False, **fit_pair_model(join(list(own.values())), seed).weights
        )
    write_manifest(folder, ROLES, WEIGHTS[True], features=FEATURES)
    write_card(
        folder, shop.plan, Task.PAIRS, (key for key, own in books[True].items() for _ in own.tones), scores=scores
    )


def _cross_validate(what: str, books: Sequence[PairExamples], seed: int) -> Iterator[Score]:
    folds = [join(books[first::_FOLDS]) for first in range(_FOLDS)]
    related, tones = [], []
    for fold in folds:
        model = fit_pair_model(join([other for other in folds if other is not fold]), seed, members=2)
        related += model.probabilities(fold.features)[:, IS_FAMILY].sum(axis=1).tolist()
        tones += model.tones(fold.features).tolist()
    tested = join(folds)
    felt = np.nan_to_num(tested.tones) != 0
    for name, truths, found in (
        ("Family", tested.is_right[:, IS_FAMILY].sum(axis=1) > 0, np.array(related)),
        ("Warm, not hostile", tested.tones[felt] > 0, (np.array(tones)[felt] + 1) / 2),
    ):
        if len(set(truths)) > 1:
            yield measure_probabilities(f"{name}, {what}", truths.tolist(), found)


def label_survey(survey: Survey, tree: Tree) -> PairExamples:
    """The book's pairs; and those of a few pages of it, from which the model learns what to do in a short story."""
    whole = label_pairs(describe_pairs(survey), tree)
    if len(survey.book.text) < 3 * _EXCERPT:
        return whole
    short = label_pairs(describe_pairs(_last_pages(survey)), tree)
    return join([whole, replace(short, tones=np.full_like(short.tones, np.nan))])


def _last_pages(survey: Survey) -> Survey:
    """The last, because ties are labelled as they stand at the end."""
    book, start = survey.book, len(survey.book.text) - _EXCERPT
    cast = tally(
        book,
        survey.cast.characters,
        (each for each in survey.cast.mentions if each.start >= start),
        (),
        survey.cast.narrators,
    )
    known = {None, *(character.id for character in cast.characters)}
    quotes = [q for q in survey.mentions.quotes if q.start >= start and {q.speaker, q.addressee} <= known]
    mentions = MentionIndex(cast, quotes)
    cues = [cue for cue in find_cues(book, mentions) if cue.start >= start]
    statements = [each for each in survey.statements if each.cue.start >= start and {each.bearer, each.owner} <= known]
    return Survey(book, cast, mentions, PairSentences(book, mentions), cues, statements, survey.read)


def label_pairs(features: Features, tree: Tree) -> PairExamples:
    """A pair without a row is not of one family, and may be anything else."""
    known = [(row, pair) for row, pair in enumerate(features.pairs) if tree.role(*pair) != UNCLEAR]
    rows, truths = [row for row, _ in known], [tree.role(*pair) for _, pair in known]
    is_right = [
        [role == truth or (truth == NONE and category_of(role) != "family") for role in ROLES] for truth in truths
    ]
    tones = np.array([tree.tones.get(pair, np.nan) for _, pair in known], dtype=np.float32)
    return PairExamples(
        features.general[rows], features.claimed[rows], np.array(is_right, bool).reshape(-1, len(ROLES)), tones
    )


def join(books: Sequence[PairExamples]) -> PairExamples:
    return PairExamples(
        *(np.concatenate(tables) for tables in zip(*(vars(book).values() for book in books), strict=True))
    )


def fit_pair_model(examples: PairExamples, seed: int, members: int = _MEMBERS) -> PairModel:
    networks = [_fit_network(examples, seed * members + member) for member in range(members)]
    weights = {name: np.stack([network[name] for network in networks]) for name in networks[0]}
    has_tone = ~np.isnan(examples.tones)
    inputs = tone_inputs(examples.features)[has_tone].astype(np.float64)
    penalty = np.diag([*[_TONE_RIDGE] * (inputs.shape[1] - 1), 1e-3])  # The last input is the constant.
    tone = np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ examples.tones[has_tone])
    return PairModel(weights | {"tone": tone.astype(np.float32)})


def _fit_network(examples: PairExamples, seed: int) -> dict[str, Table]:
    torch.manual_seed(seed)
    general, claimed, is_right = map(torch.from_numpy, (examples.general, examples.claimed, examples.is_right))
    shapes = layer_shapes(general.shape[-1], claimed.shape[-1])
    weights = {name: (0.07 * torch.randn(shape)).requires_grad_() for name, shape in shapes.items()}
    batches = [
        batch for _ in range(_EPOCHS) for batch in torch.randperm(len(general)).tensor_split(len(general) // _BATCH + 1)
    ]
    optimizer = torch.optim.AdamW(weights.values(), _RATE, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, total_steps=len(batches))
    for batch in batches:
        scores = role_scores(weights, general[batch], claimed[batch], torch.nn.Dropout(_DROPOUT))
        loss = -scores.log_softmax(-1).masked_fill(~is_right[batch], -torch.inf).logsumexp(-1).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return {name: table.detach().numpy() for name, table in weights.items()}
