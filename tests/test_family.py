"""The solver: what follows from what, and what cannot hold together."""

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from castlist.relations.family import CORE, Family
from castlist.relations.roles import canonical

WOMEN, MEN = ("ann", "bea", "cora", "dot"), ("ed", "fred", "guy", "hal")
GENDERS = dict.fromkeys(WOMEN, "female") | dict.fromkeys(MEN, "male")


def family_of(*ties, **options):
    family = Family(GENDERS, **options)
    assert [family.add(tuple(tie.split()), 0.9) for tie in ties] == [None] * len(ties)
    return family


@pytest.mark.parametrize(
    ("first", "second", "follows"),
    [
        ("ann parent bea", "ann parent ed", "bea sibling ed"),
        ("ann parent bea", "bea sibling ed", "ann parent ed"),
        ("ann parent bea", "ann spouse fred", "fred parent bea"),
        ("ann parent bea", "bea parent ed", "ann grandparent ed"),
        ("guy sibling ann", "ann parent bea", "guy uncle_aunt bea"),
        ("guy uncle_aunt bea", "guy parent hal", "bea cousin hal"),
        ("ann parent bea", "bea spouse ed", "ann in_law ed"),
        ("ed child ann", "dot spouse ed", "dot in_law ann"),
    ],
)
def test_a_derived_tie_names_the_ties_it_follows_from(first, second, follows):
    fact = family_of(first, second).facts[canonical(*follows.split())]
    assert set(fact.premises) == {canonical(*first.split()), canonical(*second.split())}
    assert fact.confidence <= 0.9


@pytest.mark.parametrize(
    ("ties", "refused"),
    [
        (["ann parent bea"], "bea parent ann"),
        (["ann parent bea", "bea parent cora", "cora parent dot"], "dot parent ann"),
        (["ann parent bea"], "cora parent bea"),
        (["ann spouse ed"], "ann spouse fred"),
        (["ann parent bea", "ann parent ed"], "bea spouse ed"),
        (["ann sibling ed"], "ann cousin ed"),
    ],
)
def test_a_tie_that_breaks_the_family_is_refused_and_leaves_no_trace(ties, refused):
    family = family_of(*ties)
    before = dict(family.facts)
    assert family.add(tuple(refused.split()), 0.9) in before
    assert family.facts == before


def test_cousins_may_marry_and_a_widow_may_marry_again():
    family = family_of("ann cousin ed", "ann spouse ed")
    assert family.add(("ann", "spouse", "fred"), 0.9, may_double=True) is None
    assert sorted(family.roles("ann", "ed")) == ["cousin", "spouse"]


def test_a_barred_tie_is_not_derived():
    family = family_of("ann parent bea", "ann spouse ed", barred={("ed", "parent", "bea")})
    assert family.roles("ed", "bea") == []


people = st.sampled_from(sorted(GENDERS))
links = st.tuples(people, st.sampled_from([*CORE, "grandparent", "uncle_aunt", "cousin", "in_law"]), people)


@given(st.lists(links.filter(lambda link: link[0] != link[2]), max_size=14))
def test_whatever_is_offered_the_family_stays_consistent(offered):
    family = Family(GENDERS)
    for link in offered:
        family.add(link, 0.95)
    family.explain()
    descent = networkx.DiGraph((a, b) for a, role, b in family.facts if role in ("parent", "grandparent"))
    assert networkx.is_directed_acyclic_graph(descent)
    for who in GENDERS:
        genders = [GENDERS[parent] for parent in family.bearers("parent", who)]
        assert len(genders) == len(set(genders))
    for a, role, b in family.facts:
        assert role not in ("parent", "sibling") or len(family.roles(a, b)) == 1
    grounds = networkx.DiGraph((link, premise) for link, fact in family.facts.items() for premise in fact.premises)
    assert set(grounds) <= family.facts.keys()
    assert networkx.is_directed_acyclic_graph(grounds)
