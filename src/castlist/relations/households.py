"""Family ties as a genealogist groups them: partners, and the children whom they have together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from castlist.doc.ties import Relation, Tie

LIKELY = 0.5  # the least confidence of a tie in a family tree


@dataclass(frozen=True)
class Household:
    partners: tuple[str, ...]  # two, one, or none for siblings whose parents the book does not name
    children: tuple[str, ...]
    adopted: tuple[str, ...] = ()  # those of the children
    is_married: bool = False


def likely_family_ties(relations: Sequence[Relation]) -> list[Tie]:
    return [tie for each in relations for tie in each.history if tie.category == "family" and tie.confidence >= LIKELY]


def find_households(relations: Sequence[Relation]) -> list[Household]:
    """A stepchild is left with the parent by birth. A child has at most two parents of each kind: the surest."""
    ties = likely_family_ties(relations)
    couples = [tuple(sorted((tie.a, tie.b))) for tie in ties if tie.type == "spouse"]
    parents: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for tie in sorted(ties, key=lambda tie: -tie.confidence):
        if tie.type == "parent" and tie.qualifier != "step":
            parents[tie.b, tie.qualifier == "adoptive"].append(tie.a)
    homes: dict[tuple[str, ...], dict[str, bool]] = {couple: {} for couple in couples}
    for (child, is_adopted), own in sorted(parents.items()):
        homes.setdefault(tuple(sorted(own[:2])), {})[child] = is_adopted
    households = [
        Household(partners, tuple(children), tuple(filter(children.get, children)), partners in couples)
        for partners, children in homes.items()
    ]
    return households + [Household((), group) for group in _siblings(ties, {child for child, _ in parents})]


def _siblings(ties: Sequence[Tie], placed: set[str]) -> list[tuple[str, ...]]:
    groups: dict[str, frozenset[str]] = {}
    for tie in ties:
        if tie.type == "sibling" and not tie.qualifier and placed.isdisjoint((tie.a, tie.b)):
            group = frozenset({tie.a, tie.b, *groups.get(tie.a, ()), *groups.get(tie.b, ())})
            groups |= dict.fromkeys(group, group)
    return sorted({tuple(sorted(group)) for group in groups.values()})
