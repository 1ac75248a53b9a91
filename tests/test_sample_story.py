"""The sample story's known answers, end to end, with the shipped models."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from support import owner

import castlist

PEOPLE = {
    "Kate": ("female", "Katherine", "Katherine Garland"),
    "Tom": ("male", "Thomas", "Tom Garland", "Thomas Garland"),
    "Susan": ("female", "Susie", "Susan Garland"),
    "Mr. Garland": ("male",),
    "Mrs. Garland": ("female",),
    "Will": ("male", "William", "William Ashby"),
    "Harriet": ("female", "Hattie", "Miss Ashby", "Harriet Ashby"),
    "Captain Ashby": ("male",),
    "Silas": ("male", "Crowe", "Silas Crowe", "Mr. Crowe"),
    "Dr. Penrose": ("male",),
    "Mrs. Tibbet": ("female",),
}
GARLANDS = ("Kate", "Tom", "Susan", "Mr. Garland", "Mrs. Garland")
ASHBYS = ("Will", "Harriet", "Captain Ashby")


def test_twelve_chapters(analysis):
    assert len(analysis.chapters) == 12
    assert analysis.chapters[8].title.startswith("CHAPTER IX: ")
    assert analysis.title == "The Tide Mill"


@pytest.mark.parametrize("name", PEOPLE)
def test_each_person_has_their_aliases_and_gender(analysis, name):
    gender, *aliases = PEOPLE[name]
    character = owner(analysis, name)
    assert character.gender == gender
    assert [owner(analysis, alias) for alias in aliases] == [character] * len(aliases)


def test_the_leading_entries_are_the_eleven_people(analysis):
    assert {owner(analysis, name).id for name in PEOPLE} == {c.id for c in analysis.characters[:11]}


@pytest.mark.parametrize("name", ["Saltmarket", "Wend", "London", "Curlew", "Michaelmas"])
def test_places_and_things_are_not_cast(analysis, name):
    assert owner(analysis, name) is None


def relation(analysis, a, b):
    return next(each for each in analysis.relations if {each.a, each.b} == {owner(analysis, n).id for n in (a, b)})


def test_the_two_families(analysis):
    for parent in GARLANDS[3:]:
        for found in (relation(analysis, parent, child) for child in GARLANDS[:3]):
            assert (found.a, found.type) == (owner(analysis, parent).id, "parent")
    siblings = [*combinations(GARLANDS[:3], 2), ASHBYS[:2]]
    assert {relation(analysis, *pair).type for pair in siblings} == {"sibling"}
    assert relation(analysis, "Mr. Garland", "Mrs. Garland").type == "spouse"
    kin = {owner(analysis, name).id for name in GARLANDS + ASHBYS}
    assert all({each.a, each.b} <= kin for each in analysis.relations if each.category == "family")


def test_the_wedding_makes_in_laws_from_its_chapter_on(analysis):
    couple, in_laws = relation(analysis, "Kate", "Will"), relation(analysis, "Tom", "Will")
    assert (couple.type, couple.chapters) == ("spouse", (8, 9, 10, 11))
    assert (in_laws.type, in_laws.chapters) == ("in_law", couple.chapters)
    assert {claim.type for claim in in_laws.follows_from} == {"sibling", "spouse"}


def test_every_tie_has_a_passage_or_a_derivation(analysis):
    ties = [tie for each in analysis.relations for tie in each.history]
    held = {(tie.a, tie.type, tie.b) for tie in ties}
    assert len(ties) > 30
    for tie in ties:
        assert tie.evidence or tie.follows_from
        assert {(claim.a, claim.type, claim.b) for claim in tie.follows_from} <= held


def test_mentions_point_at_their_aliases(analysis):
    characters = {character.id: character for character in analysis.characters}
    for mention in analysis.mentions:
        written = analysis.text[mention.start : mention.end].casefold()
        assert (written in map(str.casefold, characters[mention.character].aliases)) == (mention.kind == "name")
    assert all(a.end <= b.start for a, b in pairwise(analysis.mentions))
    assert sum(character.mentions for character in analysis.characters) == sum(
        m.kind == "name" for m in analysis.mentions
    )


def test_an_absent_character_leaves_a_gap(analysis):
    postmistress, kate = owner(analysis, "Mrs. Tibbet").id, owner(analysis, "Kate").id
    path = next(path for path in analysis.trajectories.paths if path.character == postmistress)
    assert [chapter for chapter, point in enumerate(path.points, 1) if point] == [2, 4, 9, 10, 12]
    curve = next(d for d in analysis.trajectories.distances if {d.a, d.b} == {postmistress, kate})
    assert curve.cosine[4:8] == (None,) * 4
    assert 0 < curve.cosine[8] < 2


def test_the_friends_are_together_less_after_the_quarrel(analysis):
    friends = {owner(analysis, "Tom").id, owner(analysis, "Silas").id}
    strength = {row.chapter: row.strength for row in analysis.interactions if {row.a, row.b} == friends}
    before, after = ([strength.get(chapter, 0) for chapter in part] for part in (range(7), range(7, 12)))
    assert np.mean(before) > np.mean(after)


def test_the_same_seed_gives_the_same_result(sample, analysis):
    again = castlist.analyze(sample)
    assert (again.trajectories, again.relations) == (analysis.trajectories, analysis.relations)
    other = castlist.analyze(sample, settings=castlist.Settings(seed=1))
    assert other.characters == analysis.characters
    assert other.trajectories != analysis.trajectories


def test_the_papers_method_joins_a_couple_that_the_default_keeps_apart(sample):
    paper = castlist.analyze(sample, settings=castlist.Settings(method="paper"))
    assert owner(paper, "Mr. Garland") == owner(paper, "Mrs. Garland")
    assert paper.relations
    assert all(relation.confidence == relation.evidence[0].score for relation in paper.relations)
