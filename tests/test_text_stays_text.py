"""A book whose title, names and text hold markup and formulas."""

import csv

import networkx
import pytest
from browsing import tour
from ged4py import GedcomReader
from lxml import etree, html
from playwright.sync_api import expect

import castlist

MARKUP = "</script><b>x</b><!x &amp; {b} 🌊"
TITLE, NAME = f"=1+1 {MARKUP}", f"@SUM(A1) {MARKUP}"


@pytest.fixture(scope="module")
def folder(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("markup")
    text = sample.read_text(encoding="utf-8").replace("CHAPTER I\n", f"CHAPTER I. Flood {MARKUP}\n")
    text = text.replace("“There’s a letter,”", f"“+2+2 {MARKUP} There’s a letter,”")
    (folder / "book.txt").write_text(f"Title: {TITLE}\n\n{text}", encoding="utf-8")
    (folder / "corrections.txt").write_text(f"rename: Kate -> {NAME}\n", encoding="utf-8")
    castlist.analyze(folder / "book.txt", folder)
    return folder


def test_in_the_report(visit, folder):
    page = visit(folder / "report.html")
    expect(page.locator("h1")).to_have_text(TITLE)
    seen = tour(page)
    assert f"{NAME} is the wife of Will." in seen["Overview"]
    assert f"+2+2 {MARKUP} There’s a letter" in seen["Text"]
    visit(folder / "report.html", "view=character&who=harriet-ashby").locator(".alias", has_text="Hattie").click()
    expect(page.locator("dialog mark")).to_have_text("Hattie")  # The wide letters before it shift nothing.
    expect(page.locator("b")).to_have_count(0)


def test_in_the_tables(folder):
    cells = set()
    for path in folder.glob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells.update(cell for row in csv.reader(file) for cell in row)
    assert {f"'{TITLE}", f"'{NAME}", f"'+2+2 {MARKUP} There’s a letter,"} <= cells
    assert [cell for cell in cells if cell.startswith(tuple("=+-@")) and not cell[1:].replace(".", "").isdigit()] == []


def test_in_the_graphs_and_the_family_tree(folder):
    assert NAME in dict(networkx.read_graphml(folder / "network.graphml").nodes(data="label")).values()
    gexf = etree.parse(folder / "network.gexf")
    assert NAME in gexf.xpath("//@label")
    assert gexf.findtext(".//{*}description") == TITLE
    with GedcomReader(str(folder / "family.ged")) as reader:
        names = [person.name.format() for person in reader.records0("INDI")]
    assert "@" + NAME.replace("/", " ") in names  # The format doubles an @, and keeps the slash for surnames.


def test_in_a_notebook_and_in_figures(folder):
    analysis = castlist.load(folder)
    summary = html.fromstring(analysis._repr_html_())
    assert TITLE in summary.text_content()
    assert NAME in summary.text_content()
    assert not summary.xpath("//b | //script")
    assert NAME in set(analysis.table("characters")["name"])
    figures = castlist.presence_figure, castlist.network_figure, castlist.distance_figure, castlist.path_figure
    for figure in (*(draw(analysis) for draw in figures), castlist.pair_figure(analysis, "Kate", "Will")):
        assert "&lt;b&gt;" in str(figure.to_dict())
        assert "<b>" not in str(figure.to_dict())


def test_characters_that_xml_forbids_reach_no_file(tmp_path):
    (tmp_path / "the\uffff_quay.txt").write_text('"Come in," said Ann. "Sit down," said Ann.')
    (tmp_path / "corrections.txt").write_text("rename: Ann -> Ann\ufffe Hale", encoding="utf-8")
    castlist.analyze(tmp_path / "the\uffff_quay.txt", tmp_path)
    assert etree.parse(tmp_path / "network.gexf").findtext(".//{*}description") == "The Quay"
    assert networkx.read_graphml(tmp_path / "network.graphml").nodes["ann-hale"]["label"] == "Ann Hale"
