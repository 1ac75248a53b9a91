"""The pairs that are worth weighing, as the rows of a table."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from castlist.relations.roles import Pair, pair_of
from castlist.relations.surnames import households
from castlist.relations.survey import Survey

Table = NDArray[np.float32]
ENDING = 0.9  # the share of a book before its ending, where weddings crowd

_FEWEST_SENTENCES = 2
_MOST_OF_A_HOUSEHOLD = 20


class Rows:
    """Each pair has two rows, one after the other: a to b, and b to a."""

    def __init__(self, survey: Survey) -> None:
        characters = survey.cast.characters
        self.rank = {character.id: index for index, character in enumerate(characters)}
        self.households = households(survey.cast)
        self.pairs = _candidates(survey, self.households)
        self.directed = [each for a, b in self.pairs for each in ((a, b), (b, a))]
        self.index = {pair: row for row, pair in enumerate(self.directed)}
        self.a, self.b = (np.array([self.rank[pair[side]] for pair in self.directed], np.int64) for side in (0, 1))
        self.is_female = np.array([character.gender == "female" for character in characters], np.int64)

    def __len__(self) -> int:
        return len(self.directed)

    def share(self, amounts: Table, prior: float) -> Table:
        """Of what b has with all characters of a's gender, a's share. The prior keeps a small total from counting."""
        totals = np.zeros((len(self.rank), 2, *amounts.shape[1:]), dtype=np.float32)
        np.add.at(totals, (self.b, self.is_female[self.a]), amounts)
        shares: Table = amounts / (totals[self.b, self.is_female[self.a]] + prior)
        return shares


def swapped(table: Table) -> Table:
    """Each row in the place of its pair's other one."""
    return table.take(np.arange(len(table)) ^ 1, axis=0)


def _candidates(survey: Survey, homes: Mapping[str, frozenset[int]]) -> list[Pair]:
    """Those who have to do with each other, are said to be something to each other, or share a surname."""
    weights: dict[Pair, float] = defaultdict(float)
    for (a, b, _), sentences in survey.company.shared.items():
        weights[pair_of(a, b)] += len(sentences)
    for each in survey.statements:
        weights[pair_of(each.bearer, each.owner)] += each.weight * (1 if each.form == "scene" else 4)
    members = defaultdict(list)
    for who, own in homes.items():
        for home in own:
            members[home].append(who)
    namesakes = {pair for own in members.values() for pair in combinations(sorted(own[:_MOST_OF_A_HOUSEHOLD]), 2)}
    return sorted({pair for pair, weight in weights.items() if weight >= _FEWEST_SENTENCES} | namesakes)
