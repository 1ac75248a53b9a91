"""Checks on real books. They skip where the data folder is absent."""

import csv
from pathlib import Path

import pytest
from support import name_model, owner

import castlist
from castlist.ingest.loader import read_book
from castlist.people.cast import find_cast

CHAPTERS = Path(__file__).parents[1] / "evaluation/labels/chapters.tsv"


def test_little_women(data):
    analysis = castlist.analyze(data / "novels/little_women.txt")
    assert len(analysis.chapters) == 47
    people = [owner(analysis, name).id for name in ("Jo", "Meg", "Beth", "Amy", "Laurie", "Mrs. March")]
    assert len(set(people)) == 6
    for name, other in (("Teddy", "Laurie"), ("Marmee", "Mrs. March"), ("John", "Mr. Brooke")):
        assert owner(analysis, name) == owner(analysis, other)
    for name in ("Mr. Laurence", "Aunt March", "Mr. March"):
        assert owner(analysis, name).name == name
    assert set(people) <= {path.character for path in analysis.trajectories.paths}
    jo, meg, beth, amy, laurie, mother = people
    ties = {frozenset((each.a, each.b)): each.type for each in analysis.relations}
    assert {ties[frozenset((jo, sister))] for sister in (meg, beth, amy)} == {"sibling"}
    assert [ties[frozenset(pair)] for pair in ((amy, laurie), (jo, laurie), (mother, jo))] == [
        "spouse",
        "in_law",
        "parent",
    ]


def test_a_broken_engagement_makes_no_family(data):
    analysis = castlist.analyze(data / "novels/night_and_day.txt")
    pair = {owner(analysis, name).id for name in ("Katharine", "Rodney")}
    assert [each.type for each in analysis.relations if {each.a, each.b} == pair] == ["lover"]


def test_chapter_counts(data):
    with CHAPTERS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    found = {row["file"]: len(read_book(data / row["file"]).chapters) for row in rows}
    assert rows
    assert [r["file"] for r in rows if abs(found[r["file"]] - int(r["chapters"])) > int(r["tolerance"])] == []


def test_editions_agree_on_the_leading_characters(data):
    model = name_model()
    editions = [
        castlist.Stages().speech(book, find_cast(book, model))[0]
        for book in map(read_book, data.glob("formats/little_women.*"))
    ]
    leads = [{next(iter(c.aliases)): c.mentions for c in cast.characters[:10]} for cast in editions]
    assert len(leads) == 7
    for edition in leads:
        assert edition == pytest.approx(leads[0], rel=0.03)


@pytest.mark.parametrize("name", ["effi_briest.de.latin1.txt", "madame_bovary.fr.latin1.txt"])
def test_novels_in_other_languages_are_refused(data, name):
    with pytest.raises(castlist.CastlistError, match="not in English"):
        read_book(data / "formats" / name)
