"""The network that says who "I" is in each block of a book."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from castlist.people.reader.blocks import BLOCK_WIDTH, PERSON_WIDTH

_HIDDEN = 32
_REACH = 24  # blocks on each side


class NarratorNetwork(nn.Module):
    """Each block scores each candidate, and then takes in its neighbours' scores, up to a likely change of narrator.

    Few books change their narrator, and a recurrent layer in place of this smoothing learnt those by heart.
    """

    def __init__(self) -> None:
        super().__init__()
        self.forget = nn.Dropout(0.1)
        self.person, self.block = nn.Linear(PERSON_WIDTH, _HIDDEN), nn.Linear(BLOCK_WIDTH, _HIDDEN)
        self.scores, self.direct = nn.Linear(_HIDDEN, 2), nn.Linear(PERSON_WIDTH, 2)
        self.boundary = nn.Linear(_HIDDEN, 2)

    def forward(self, persons: Tensor, blocks: Tensor) -> Tensor:
        """Logits, block x slot."""
        persons = self.forget(persons)
        cells = functional.gelu(self.person(persons) + self.block(blocks)[:, None])
        own, shared = (self.scores(cells) + self.direct(persons)).unbind(-1)
        change, say = self.boundary(cells.amax(1)).unbind(-1)
        distances = functional.softplus(change - 2).cumsum(0)
        near = torch.arange(blocks.shape[0])[:, None] + torch.arange(-_REACH, _REACH + 1)
        inside = near.clamp(0, blocks.shape[0] - 1)
        weights = (say[inside] - (distances[inside] - distances[:, None]).abs() - 1e4 * (near != inside)).softmax(1)
        logits: Tensor = own + 2 * (weights[:, None] @ shared[inside])[:, 0]
        return logits
