"""The results in pandas, networkx, Gephi's formats and a genealogy reader."""

import csv
import io
from dataclasses import replace

import networkx
import pandas
import pytest
from ged4py import GedcomReader
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from support import prose

import castlist
from castlist.doc.people import Character
from castlist.io.gedcom import to_gedcom
from castlist.io.gedcom_names import mens_given_names, name_lines
from castlist.io.spreadsheet import to_csv
from castlist.views.tables import TABLES


@pytest.mark.parametrize("name", TABLES)
def test_a_csv_file_reads_in_pandas_as_its_data_frame(saved, analysis, name):
    frame = analysis.table(name).replace("", None)
    pandas.testing.assert_frame_equal(pandas.read_csv(saved / f"{name}.csv", dtype=dict(frame.dtypes)), frame)


def test_empty_tables_keep_their_columns_and_types(analysis):
    empty = castlist.analyze(text=prose(3))
    assert empty.table("relations").empty
    for name in TABLES:
        assert dict(empty.table(name).dtypes) == dict(analysis.table(name).dtypes)
    with pytest.raises(castlist.CastlistError, match="Choose one of books, chapters"):
        analysis.table("people")


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=2, max_size=4))
def test_any_text_comes_back_from_a_cell_and_is_no_formula(cells):
    (row,) = csv.reader(io.StringIO(to_csv([cells]).decode("utf-8-sig"), newline=""))
    for cell, read in zip(cells, row, strict=True):
        assert read in (cell, f"'{cell}")
        assert not read.startswith(tuple("=+-@\t\r"))


def test_graphml_has_the_cast_and_all_their_talk(saved, analysis):
    graph = networkx.read_graphml(saved / "network.graphml")
    assert list(graph) == [character.id for character in analysis.characters]
    talk = sum(weight for *_, weight in graph.edges(data="weight", default=0))
    assert talk == pytest.approx(sum(row.strength for row in analysis.interactions))
    assert graph.edges["kate", "will"]["relation"] == "spouse"


def test_gexf_has_each_chapters_talk(saved, analysis):
    whole = networkx.read_gexf(saved / "network.gexf")
    assert whole.edges["kate", "will"]["weight"] == analysis.explore.network().edges["kate", "will"]["weight"]
    found = {
        (edge.get("source"), edge.get("target"), int(each.get("start")) - 1, float(each.get("value")))
        for edge in etree.parse(saved / "network.gexf").iter("{*}edge")
        for each in edge.iterfind(".//{*}attvalue[@for='weight']")
    }
    assert found == {(*sorted((each.a, each.b)), each.chapter, each.strength) for each in analysis.interactions}


def test_in_gexf_an_edge_or_a_value_exists_only_while_its_owners_do(saved):
    def times(parent, path):
        return {at for e in parent.iterfind(path) for at in range(int(e.get("start")), int(e.get("end")) + 1)}

    graph = etree.parse(saved / "network.gexf").find("{*}graph")
    assert (graph.get("mode"), graph.get("timeformat")) == ("dynamic", "integer")
    lives = {node.get("id"): times(node, ".//{*}spell") for node in graph.iter("{*}node")}
    for kind in ("node", "edge"):
        declared = {each.get("id") for each in graph.iterfind(f"{{*}}attributes[@class='{kind}']/*")}
        owners = list(graph.iter(f"{{*}}{kind}"))
        assert len({owner.get("id") for owner in owners}) == len(owners) > 0
        for owner in owners:
            life = times(owner, ".//{*}spell")
            assert {each.get("for") for each in owner.iter("{*}attvalue")} <= declared
            assert set() < times(owner, ".//{*}attvalue[@start]") <= life
            assert kind == "node" or life <= lives[owner.get("source")] & lives[owner.get("target")]


def test_gedcom_has_the_households(saved):
    with GedcomReader(str(saved / "family.ged")) as reader:
        families = [
            [{person.name.format() for person in family.sub_tags(tag)} for tag in ("HUSB", "WIFE", "CHIL")]
            for family in reader.records0("FAM")
        ]
        kate = next(person for person in reader.records0("INDI") if person.name.format() == "Kate Garland")
        assert (kate.sex, kate.mother.name.surname) == ("F", "Garland")
    assert [{"Will Ashby"}, {"Kate Garland"}, set()] in families
    assert [{"Mr. Garland"}, {"Mrs. Garland"}, {"Kate Garland", "Susan Garland", "Tom Garland"}] in families


@given(st.text("ab @\n", min_size=100, max_size=400))
def test_a_long_note_is_cut_into_gedcom_lines_and_comes_back(analysis, title):
    content = to_gedcom(replace(analysis, title=title))
    assert max(map(len, content.splitlines())) < 255
    note = GedcomReader(io.BytesIO(content)).header.sub_tag_value("NOTE")
    assert note == " ".join(f"The families in {title}".split()).replace("@", "@@")


@pytest.mark.parametrize(
    ("name", "aliases", "surname", "lines"),
    [
        ("Nell", "Nell|Miss Ellen Hale", "hale", "Nell /Hale/|GIVN Nell|SURN Hale"),
        ("Mrs. Hale", "Mrs. Hale|Ruth Hale", "hale", "Mrs. Ruth /Hale/|NPFX Mrs.|GIVN Ruth|SURN Hale"),
        ("Captain Sir John", "Captain Sir John", None, "Captain Sir John|NPFX Captain, Sir|GIVN John"),
        ("Mrs. Paul Marsh", "Mrs. Paul Marsh", "marsh", "Mrs. /Marsh/|NPFX Mrs.|SURN Marsh"),
        ("Mrs. Paul Marsh", "Mrs. Paul Marsh|Ivy", "marsh", "Mrs. Ivy /Marsh/|NPFX Mrs.|GIVN Ivy|SURN Marsh"),
        ("Mrs. Ruth Hale", "Mrs. Ruth Hale", "hale", "Mrs. Ruth /Hale/|NPFX Mrs.|GIVN Ruth|SURN Hale"),
        ("Mr. King", "Mr. King", "king", "Mr. /King/|NPFX Mr.|SURN King"),
        ("Zoë van der Bérg", "Zoë van der Bérg", "berg", "Zoë /van der Bérg/|GIVN Zoë|SPFX van, der|SURN Bérg"),
        ("Eva St. Clair", "Eva St. Clair", "st.clair", "Eva /St. Clair/|GIVN Eva|SURN St. Clair"),
        ("Nora Abbot", "Nora|Nora Finch", "finch", "Nora /Abbot/|GIVN Nora|SURN Abbot"),
        ("Ellen Hale, the elder", "Ellen Hale", "hale", "Ellen /Hale/ the elder|GIVN Ellen|SURN Hale"),
        ("the Miller", "Miller", "miller", "the Miller"),
    ],
)
def test_gedcom_has_a_names_pieces(name, aliases, surname, lines):
    husband = Character("paul", "Mr. Marsh", "male", {"Paul Marsh": 1}, {}, "marsh")
    character = Character("id", name, None, dict.fromkeys(aliases.split("|"), 1), {}, surname)
    assert (
        "|".join(line[2:] for line in name_lines(character, {"abbot"}, mens_given_names([husband]))) == f"NAME {lines}"
    )
