"""The reader's network.

Convolutions read the words. Then, in a few rounds, each site attends to the others and gathers whom they are believed
to mean, and a recurrent layer follows each person through the window. No weight belongs to a slot, so people are
told apart only by where they are named.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from castlist.doc.quotes import QUOTE_KINDS
from castlist.people.reader.script import Site
from castlist.people.reader.windows import SHAPES, SITE_FEATURES, SITES, SLOT_FEATURES, SLOTS

WORD_WIDTH = 64
_WIDTH, _CELL = 96, 32  # of a site's vector, and of a person's at a site
_DILATIONS = (1, 2, 1, 3)
_ROUNDS, _HEADS, _HEAD = 3, 4, 32
_VALUE = _HEAD - SLOTS  # The rest of a head's value is the beliefs.
_EXCLUDED = -1e4
_DROPOUT = 0.1


class Logits(NamedTuple):
    people: Tensor  # window x site x slot: who is meant, or who speaks
    addressees: Tensor  # the same shape; each slot has a probability of its own
    kinds: Tensor  # window x site x (the kinds of quote, and last none)


class Beliefs(NamedTuple):
    people: Tensor
    addressees: Tensor


class ReaderNetwork(nn.Module):
    clashes: Tensor

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.words = nn.Embedding(vocabulary_size, WORD_WIDTH)
        self.shapes = nn.Embedding(SHAPES, WORD_WIDTH)
        self.site_kinds = nn.Embedding(len(Site), _WIDTH)
        for table in (self.words, self.shapes, self.site_kinds):
            nn.init.normal_(table.weight, std=0.3)
        self.convolutions = nn.ModuleList(nn.Linear(3 * WORD_WIDTH, WORD_WIDTH) for _ in _DILATIONS)
        self.site = nn.Linear(3 * WORD_WIDTH + len(SITE_FEATURES), _WIDTH)
        self.slot = nn.Sequential(nn.Linear(len(SLOT_FEATURES) + WORD_WIDTH, 64), nn.ReLU(), nn.Linear(64, _CELL))
        self.bears_word = nn.Parameter(torch.randn(_CELL) * 0.3)
        # A site says what it wants of a person, such as a gender.
        self.wanted = nn.Linear(_WIDTH, len(SLOT_FEATURES) * 4)
        self.fit = nn.Linear(4, _CELL, bias=False)
        self.rounds = nn.ModuleList(_Round() for _ in range(_ROUNDS))
        self.kinds = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, len(QUOTE_KINDS) + 1))
        self.dropout = nn.Dropout(_DROPOUT)
        # Word x slot feature: what is added to the logit, as for "he" and a woman. It is set after training.
        self.register_buffer("clashes", torch.zeros(vocabulary_size, len(SLOT_FEATURES)), persistent=False)

    def forward(
        self,
        words: Tensor,
        shapes: Tensor,
        spans: Tensor,
        site_kinds: Tensor,
        site_titles: Tensor,
        site_features: Tensor,
        positions: Tensor,
        known: Tensor,
        slot_features: Tensor,
        slot_titles: Tensor,
    ) -> list[Logits]:
        """Each round's answers. The windows' `words` and `shapes` are end to end, and `spans` point into them."""
        read = self._read(words, shapes)
        ends = functional.embedding(spans, read).flatten(2)
        described = torch.cat([ends, self.words(site_titles), site_features], -1)
        sites = self.dropout(self.site(described) + self.site_kinds(site_kinds))
        slots = self.slot(torch.cat([slot_features, self.words(slot_titles).sum(2)], -1))
        site_words = words[spans[..., 0]][:, :, None, None]
        bears_word = ((site_words == slot_titles[:, None]) & (site_words > 0)).float().sum(-1, keepdim=True)
        cells = slots[:, None] + bears_word * self.bears_word
        cells = cells + self.fit(slot_features[:, None] @ self.wanted(sites).unflatten(-1, (-1, 4)))
        unused = (slot_features.abs().sum(-1) == 0).float()[:, None] * _EXCLUDED
        clashes = self.clashes[words[spans[..., 0]]] @ slot_features.transpose(1, 2)
        given = (known[..., None] == torch.arange(SLOTS, device=known.device)).float()
        is_open, is_quotation = (known < 0).float()[..., None], (site_kinds == Site.QUOTATION).float()[..., None]
        beliefs, angles, answers = Beliefs(given, torch.zeros_like(given)), _angles(positions), []
        for each in self.rounds:
            sites, cells, people, addressees = each(sites, cells, beliefs, angles)
            answers.append(Logits(people + unused + clashes, addressees + unused, self.kinds(sites)))
            beliefs = Beliefs(
                given + is_open * answers[-1].people.softmax(-1),
                is_quotation * answers[-1].addressees.sigmoid(),
            )
        return answers

    def _read(self, words: Tensor, shapes: Tensor) -> Tensor:
        vectors = self.words(words) + self.shapes(shapes)
        for convolution, step in zip(self.convolutions, _DILATIONS, strict=True):
            near = torch.cat([vectors.roll(step, 0), vectors, vectors.roll(-step, 0)], 1)
            vectors = vectors + convolution(near).relu()
        return functional.layer_norm(vectors, (WORD_WIDTH,))


def _angles(positions: Tensor) -> tuple[Tensor, Tensor]:
    """Rotary positions by site, paragraph and turn. Half a circle a turn tells every second turn from the rest."""
    rates = [(0, 1.0), (0, 0.3), (0, 0.1), (0, 0.02), (1, 1.5), (1, 0.6), (1, 0.15), (2, torch.pi), (2, 1.2), (2, 0.3)]
    table = torch.zeros(3, _HEAD // 2, device=positions.device)
    for column, (unit, rate) in enumerate(rates):
        table[unit, column] = rate
    angles = (positions[..., None] * table).sum(-2)[:, None]
    return angles.cos(), angles.sin()


class _Round(nn.Module):
    distance_penalty: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in range(3))
        self.queries_keys_values = nn.Linear(_WIDTH + _CELL, _HEADS * (2 * _HEAD + _VALUE))
        self.attended = nn.Linear(_HEADS * _VALUE, _WIDTH)
        self.feed_forward = nn.Sequential(nn.Linear(_WIDTH, 2 * _WIDTH), nn.ReLU(), nn.Linear(2 * _WIDTH, _WIDTH))
        # Each site says how its beliefs and votes enter a person's cell, and how a cell is scored.
        self.into_cells = nn.Linear(_WIDTH, (3 + _HEADS) * _CELL)
        # And how far each head's vote alone is trusted.
        self.trust = nn.Linear(_WIDTH, 2 * _HEADS)
        self.track = nn.LSTM(_CELL, _CELL // 2, bidirectional=True, batch_first=True)
        self.mix = nn.Linear(_CELL, _CELL)
        self.out_of_cells = nn.Linear(_WIDTH, 2 * _CELL)
        self.dropout = nn.Dropout(_DROPOUT)
        distances = (torch.arange(SITES)[:, None] - torch.arange(SITES)).abs()
        slopes = torch.tensor([0.15, 0.06, 0.03, 0.01])[:, None, None]
        self.register_buffer("distance_penalty", (-slopes * distances)[None], persistent=False)

    def forward(
        self, sites: Tensor, cells: Tensor, beliefs: Beliefs, angles: tuple[Tensor, Tensor]
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        own = (beliefs.people[:, :, None] @ cells)[:, :, 0]
        attended, votes = self._attend(torch.cat([self.norms[0](sites), own], -1), beliefs.people, angles)
        sites = sites + self.dropout(attended)
        sites = sites + self.dropout(self.feed_forward(self.norms[1](sites)))
        normal = self.norms[2](sites)
        evidence = torch.cat([torch.stack([torch.ones_like(beliefs.people), *beliefs], -1), 2 * votes], -1)
        pointed = (votes + 0.003).log() @ self.trust(normal).unflatten(-1, (_HEADS, 2))
        cells = cells + evidence @ self.into_cells(normal).unflatten(-1, (-1, _CELL))
        tracked = self.track(cells.transpose(1, 2).reshape(-1, SITES, _CELL))[0]
        tracked = tracked.reshape(-1, SLOTS, SITES, _CELL).transpose(1, 2)
        cells = cells + self.mix(2 * tracked + cells).relu() + tracked
        scores = cells @ self.out_of_cells(normal).unflatten(-1, (_CELL, 2)) / _CELL**0.5 + 0.3 * pointed
        return sites, 0.7 * cells, scores[..., 0], scores[..., 1]

    def _attend(self, sites: Tensor, people: Tensor, angles: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
        """What each site takes from the others, and each head's vote for each slot."""
        heads = self.queries_keys_values(sites).unflatten(-1, (_HEADS, -1)).transpose(1, 2)
        queries, keys, values = heads.split([_HEAD, _HEAD, _VALUE], -1)
        values = torch.cat([values, people[:, None].expand(-1, _HEADS, -1, -1)], -1)
        mixed = functional.scaled_dot_product_attention(
            _rotated(queries, *angles), _rotated(keys, *angles), values, self.distance_penalty
        )
        attended = self.attended(mixed[..., :_VALUE].transpose(1, 2).flatten(2))
        return attended, mixed[..., _VALUE:].permute(0, 2, 3, 1)


def _rotated(vectors: Tensor, cosines: Tensor, sines: Tensor) -> Tensor:
    first, second = vectors[..., : _HEAD // 2], vectors[..., _HEAD // 2 :]
    return torch.cat([first * cosines - second * sines, first * sines + second * cosines], -1)
