"""Choose the ties of the family: the reader's first, then the likeliest, as long as they fit together."""

from collections.abc import Sequence
from itertools import islice
from math import log, log10

import numpy as np

from castlist.doc.people import Character
from castlist.relations.family import Family
from castlist.relations.pairs.table import Table
from castlist.relations.passages import PLAIN, STATED, Passages
from castlist.relations.roles import ROLES, Link, Pair, canonical, category_of, inverse, pair_of
from castlist.relations.rulings import Rulings

IS_FAMILY = np.array([category_of(role) == "family" for role in ROLES])

_RELATED = 0.45  # the least probability of being one family, for any tie
_LEAST_PROBABILITY = 0.3  # of the tie itself
_SECOND_TIE = 0.4  # for a pair that has one already
_SECOND_BEARER = 0.55  # for a second spouse, mother or father, whom a passage must also state
_PLAINNESS = 0.1  # the lead of a tie for each passage that plainly states it
_PROMINENCE = 0.3  # for each tenfold of mentions: a lead gets a place before what may be only her married name
_LEAD = 300  # mentions; between two who have so many, the better known has no better claim
_WORD_OF_THE_BOOK = 0.5  # the least probability of a tie that is plainly stated
_UNKNOWABLE = 0.1  # added to a tie's probability, since the model often cannot know one that only follows from others
_AGAINST = 0.15  # how much it counts that a pair looks unrelated
_VETO = -1.0  # the least sum of log odds over all that a tie brings with it


def solve_family(
    pairs: Sequence[Pair],
    probabilities: Table,
    characters: Sequence[Character],
    rulings: Rulings,
    passages: Passages,
) -> Family:
    family = _given_family(characters, rulings)
    related, index = (
        probabilities[:, IS_FAMILY].sum(axis=1, keepdims=True),
        {pair: row for row, pair in enumerate(pairs)},
    )
    rows, roles = np.nonzero(IS_FAMILY & (related > _RELATED) & (probabilities > _LEAST_PROBABILITY))
    found = {
        canonical(pairs[row][0], ROLES[role], pairs[row][1]): float(probabilities[row, role])
        for row, role in zip(rows.tolist(), roles.tolist(), strict=True)
    }
    for link in passages.cues:  # A book may say a thing once, and it need not be a likely thing.
        row = index.get(pair_of(link[0], link[2]))
        # "Her marriage to Tom" is also said of one that never comes off.
        is_courtship = link[1] == "spouse" and row is not None and probabilities[row, ROLES.index("lover")] > 0.5
        is_plain = passages.best(link) >= PLAIN and not is_courtship
        if is_plain and category_of(link[1]) == "family" and link not in rulings.denied:
            found[link] = max(found.get(link, 0.0), _WORD_OF_THE_BOOK)
    mentions = {character.id: min(max(1, character.mentions), _LEAD) for character in characters}

    qualifiers = passages.qualifiers()

    def priority(link: Link) -> float:
        return (
            found[link]
            + _PLAINNESS * sum(each.score for each in passages.stating(link))
            + _PROMINENCE * log10(min(mentions[link[0]], mentions[link[2]]))
        )

    def log_odds(link: Link) -> float:
        a, role, b = link
        if (row := index.get(pair_of(a, b))) is None:
            return 0.0
        probability = found.get(link, probabilities[row, ROLES.index(role if a < b else inverse(role))])
        return log((probability + _UNKNOWABLE) / (_AGAINST * (1 - related[row, 0]) + _UNKNOWABLE))

    for link in sorted(found, key=priority, reverse=True):
        if found[link] > _SECOND_TIE or not family.roles(link[0], link[2]):
            size = len(family.facts)
            is_sure = found[link] > _SECOND_BEARER and passages.best(link) >= STATED
            family.add(link, found[link], may_double=is_sure or link in qualifiers)
            if sum(map(log_odds, islice(reversed(family.facts), len(family.facts) - size))) < _VETO:
                family.undo(size)
    family.explain()
    return family


def _given_family(characters: Sequence[Character], rulings: Rulings) -> Family:
    given = {link: line for link, line in rulings.given.items() if category_of(link[1]) == "family"}
    family = Family({character.id: character.gender for character in characters}, rulings.denied)
    for link, line in given.items():
        if clash := family.add(link, 1.0, may_double=True):
            other = f" ({given[clash].place})" if clash in given else ""
            raise line.mistake(f"this cannot hold together with an earlier tie{other}. Remove one of the two.")
    return family
