"""Which courtships end in a wedding. The words of a broken engagement are much like those of a marriage."""

from collections.abc import Sequence

import numpy as np

from castlist.relations.pair_sentences import PairSentences
from castlist.relations.pairs.table import ENDING, Table
from castlist.relations.roles import ROLES, Pair

_SPOUSE, _LOVER = ROLES.index("spouse"), ROLES.index("lover")
_LEFT_TOGETHER, _LEFT_FOR_ANOTHER = 1.8, 0.3  # times the odds of a marriage
_IN_DOUBT = 0.3  # the probability of being only lovers; with less, the one who is left was a first spouse


def weigh_weddings(pairs: Sequence[Pair], probabilities: Table, company: PairSentences) -> Table:
    """The probabilities, tilted by who is left with whom at the end of the book."""
    couples = np.flatnonzero(probabilities[:, _SPOUSE] + probabilities[:, _LOVER] > 0.5).tolist()
    ending = ENDING * len(company.lengths)
    late = {row: sum(index > ending for index in company.together(*pairs[row])) for row in couples}
    most: dict[str, int] = {}
    for row, count in late.items():
        most |= {who: max(count, most.get(who, 0)) for who in pairs[row]}
    odds = np.full(len(pairs), _LEFT_TOGETHER, dtype=np.float32)
    for row, count in late.items():
        if probabilities[row, _LOVER] > _IN_DOUBT and any(most[who] > 2 * count + 5 for who in pairs[row]):
            odds[row] = _LEFT_FOR_ANOTHER
    tilted = probabilities.copy()
    tilted[:, _SPOUSE] *= odds
    tilted /= tilted.sum(axis=1, keepdims=True)
    return tilted
