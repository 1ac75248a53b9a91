"""The relation stage: gather the evidence, weigh it for each pair, solve for one family, and tell each pair's story."""

from collections.abc import Iterable, Sequence

import numpy as np

from castlist.corrections.model import Corrections
from castlist.doc.lookup import Lookup
from castlist.doc.people import Cast
from castlist.doc.ties import Relation, Relations, Tie
from castlist.relations.contradictions import find_contradictions
from castlist.relations.courtship import weigh_weddings
from castlist.relations.disclosure import disclose_family
from castlist.relations.history import Histories
from castlist.relations.pairs.features import describe_pairs
from castlist.relations.pairs.network import PairModel
from castlist.relations.passages import STATED, Passages
from castlist.relations.roles import ROLES, canonical, inverse, pair_of
from castlist.relations.rulings import read_rulings
from castlist.relations.solver import solve_family
from castlist.relations.survey import Survey
from castlist.relations.timing import Timing

_FEWEST_SENTENCES = 2  # of a pair that interacts


def find_relations(survey: Survey, model: PairModel, corrections: Corrections | None = None) -> Relations:
    rulings = read_rulings(survey.book, survey.cast, corrections or Corrections())
    features, passages = describe_pairs(survey), Passages(survey)
    probabilities = weigh_weddings(features.pairs, model.probabilities(features), survey.company)
    tones = model.tones(features).tolist()
    rows = {pair: row for row, pair in enumerate(features.pairs)}
    for a, role, b in rulings.denied:
        if (row := rows.get(pair_of(a, b))) is not None:
            probabilities[row, ROLES.index(role if a < b else inverse(role))] = 0
    lookup = Lookup(survey.book.chapters, survey.cast.characters)
    for doubt in survey.cast.doubts:  # Two entries that may be one person are given no tie unless a passage states it.
        a, b = pair_of(doubt.character, lookup.find(doubt.likely or "") or "")
        if (a, b) in rows and all(passages.best(canonical(a, role, b)) < STATED for role in ROLES):
            probabilities[rows[a, b]] = 0
    qualifiers = passages.qualifiers() | rulings.qualifiers
    family = solve_family(features.pairs, probabilities, survey.cast.characters, rulings, passages)
    timing = Timing(survey, passages, family)
    disclosed = disclose_family(family, passages, timing, survey.mentions.characters)
    histories = Histories(family, passages, timing, rulings, qualifiers, disclosed)

    relations = []
    for a, b in sorted({*rows, *rulings.pairs(), *(pair_of(a, b) for a, _, b in family.facts)}):
        row, contact = rows.get((a, b)), len(survey.company.together(a, b))
        own = np.zeros(len(ROLES), dtype=np.float32) if row is None else probabilities[row]
        if ties := histories.ties(a, b, own, interact=contact >= _FEWEST_SENTENCES):
            relations.append(relation_of(ties, round(tones[row], 3) if row is not None and contact else None))
    return Relations(leading_first(survey.cast, relations), tuple(find_contradictions(family, passages, rulings)))


def relation_of(ties: Sequence[Tie], tone: float | None = None) -> Relation:
    """The first of the ties is the chief one."""
    return Relation(**vars(ties[0]), tone=tone, history=tuple(sorted(ties, key=lambda tie: tie.chapters[0])))


def leading_first(cast: Cast, relations: Iterable[Relation]) -> tuple[Relation, ...]:
    rank = {character.id: index for index, character in enumerate(cast.characters)}
    return tuple(sorted(relations, key=lambda each: sorted((rank[each.a], rank[each.b]), reverse=True)))
