"""The report, in Chromium."""

import json
import re

import pytest
from browsing import VIEWS, tour
from lxml import etree
from playwright.sync_api import expect
from support import prose

import castlist


@pytest.fixture
def report(visit, saved):
    return lambda address="": visit(saved / "report.html", address)


def labels(page):
    """Where each name in the charts stands."""
    return dict(page.locator(".chart .label").evaluate_all("all => all.map(e => [e.textContent, e.getBBox().y])"))


def discs(page):
    """The middle of each person in the network, by colour."""
    middle = "e => [e.getAttribute('style'), Math.round(e.getBBox().x + e.getBBox().width / 2)]"
    return dict(page.locator(".disc").evaluate_all(f"all => all.map({middle})"))


def click_on(page, element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("width", [1280, 360])
def test_every_view_shows_the_book(report, width):
    page = report()
    page.set_viewport_size({"width": width, "height": 800})
    seen = tour(page)
    assert "The story centres on Tom Garland, Silas Crowe, Kate and Will." in seen["Overview"]
    assert "Kate is the wife of Will." in seen["Overview"]
    assert "Thomas × 4" in seen["Characters"]  # noqa: RUF001
    assert "Mrs. Tibbet" in seen["Network"]
    assert "The family of Tom Garland" in seen["Families"]
    assert "Silas Crowe and Tom Garland are friends." in seen["Pairs"]
    assert "Cosine distance" in seen["Trajectories"]
    assert "a pair of tarred gates" in seen["Text"]


@pytest.mark.parametrize("text", [prose(3), '"Come in," said Ann. "Sit down," said Ann.'])
def test_a_text_with_one_character_or_none_has_every_view(visit, tmp_path, text):
    castlist.analyze(text=text, out=tmp_path)
    seen = tour(visit(tmp_path / "report.html"))
    assert ("centres on Ann" if "Ann" in text else "No character is named") in seen["Overview"]


def test_the_papers_method_has_every_view(visit, sample, tmp_path):
    castlist.analyze(sample, tmp_path, settings=castlist.Settings(method="paper"))
    assert "tend to drift" in tour(visit(tmp_path / "report.html"))["Trajectories"]


def test_an_alias_opens_its_passages_and_they_lead_into_the_text(report):
    page = report("view=character&who=harriet-ashby")
    page.locator(".alias", has_text="Hattie").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("dialog .steps")).to_contain_text("2 of 4")
    expect(page.locator("dialog mark")).to_have_text("Hattie")
    page.get_by_text("Read on in the text").click()
    expect(page.locator(".reader mark")).to_be_in_viewport()
    page.locator(".reader mark a").click()
    expect(page.locator("h1")).to_have_text("Harriet Ashby")
    page.go_back()
    expect(page.locator(".reader mark")).to_have_text("Hattie")


def test_a_tie_opens_its_passage_from_a_sentence_and_from_the_tree(report, analysis):
    best = analysis.relation("Kate", "Will").evidence[0]
    page = report()
    page.locator(".claim", has_text="is the wife of Will").click()
    expect(page.locator("dialog mark")).to_have_text(analysis.text[best.start : best.end])
    page = report("view=families")
    rows = labels(page)
    assert rows["Mrs. Garland"] == rows["Mr. Garland"] < rows["Kate"] == rows["Will"] == rows["Susan"]
    click_on(page, page.locator(".marriage").first)
    expect(page.locator("dialog h2")).to_contain_text(re.compile("wife|husband"))


def test_a_point_of_a_chart_opens_by_keyboard(report):
    page = report("view=trajectories&who=silas-crowe&with=tom-garland")
    chart = page.locator(".chart svg").first
    for key in ("ArrowRight", "ArrowRight"):
        chart.press(key)
    expect(page.locator(".tip").first).to_contain_text(re.compile(r"Silas Crowe and Tom Garland: distance \d"))
    place = page.locator(".tip").first.text_content().splitlines()[-1]
    chart.press("Enter")
    expect(page.locator("dialog h3")).to_have_text(place)
    expect(page.locator("dialog mark")).not_to_be_empty()


def test_nobody_moves_with_the_networks_slider(report):
    page = report("view=network")
    whole = discs(page)
    page.get_by_label("Chapter", exact=True).fill("1")
    first = discs(page)
    assert 1 < len(first) < len(whole)
    assert first == pytest.approx({colour: whole[colour] for colour in first}, abs=1)
    assert "chapter=1" in page.url


def test_the_text_marks_speakers(report):
    expect(report("view=text").locator(".speech").first).to_have_attribute("title", "Said by Mrs. Garland")


def test_a_reading_limit_hides_later_people_names_ties_and_passages(report, analysis):
    page, later = report(), analysis.text[analysis.chapters[2].start :]
    page.locator("#limit").select_option("1")
    seen = " ".join(tour(page).values())
    unmet = [
        name for each in analysis.characters for name in each.aliases if later.count(name) == analysis.text.count(name)
    ]
    assert {"Hattie", "Dr. Penrose"} <= set(unmet)
    assert [name for name in unmet if name in seen] == []
    assert "Two Hundred and Ten" not in page.locator("body").inner_text() + page.locator("#limit").text_content()
    assert "wife" not in report("view=pair&a=kate&b=will").locator("main").text_content()
    expect(report("view=search&q=were+married").locator("main")).to_contain_text("0 places")
    expect(report(f"view=text&at={analysis.chapters[8].start}").locator("h1")).to_contain_text("Chapter II")
    page.reload()
    expect(page.locator(".notice")).to_have_text("Nothing after Chapter II is shown.")


def test_a_link_carries_its_reading_limit(report):
    expect(report("view=pair&a=kate&b=will&upto=8").locator("main")).not_to_contain_text("wife")


def test_search_finds_people_by_alias_and_words_of_the_text(report):
    page = report()
    page.keyboard.press("/")
    page.keyboard.type("hattie")
    expect(page.locator("main")).to_contain_text("4 places in the text")
    for key in ("Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Harriet Ashby")


def test_dark_mode_follows_the_system_until_it_is_chosen(report):
    page = report()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 22, 20)")
    page.locator("#theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 244, 237)")


@pytest.mark.parametrize("view", ["overview", "character", "network", "families", "pair", "trajectories"])
def test_each_chart_downloads_as_an_svg_that_stands_alone(report, view):
    page = report(f"view={view}")
    assert page.locator(".save").count() == page.locator(".chart").count() > 0
    for button in page.locator(".save").all():
        with page.expect_download() as download:
            button.click()
        content = download.value.path().read_bytes()
        assert etree.fromstring(content).findall(".//{http://www.w3.org/2000/svg}text")
        assert b'fill="rgb(' in content
        assert b"var(" not in content


def test_corrections_made_in_the_page_hold_in_a_rerun(visit, sample, tmp_path):
    (tmp_path / "corrections.txt").write_text(mine := "# My note\ngender: Dr. Penrose -> female\n")
    castlist.analyze(sample, tmp_path)

    def press(who, label):
        page = visit(tmp_path / "report.html", f"view=character&who={who}")
        expect(page.locator("aside [aria-current]")).to_have_attribute("href", re.compile(f"who={who}$"))
        page.get_by_role("button", name=label, exact=True).click()
        return page

    page = press("kate", "Rename")
    page.get_by_label("New name").fill("Kate Ashby")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Kate Ashby")
    press("harriet-ashby", "Split off Hattie")
    press("mrs-tibbet", "Ignore")
    press("captain-ashby", "Merge").get_by_label("The same person as").last.select_option("silas-crowe")
    page.locator("dialog").get_by_role("button", name="Merge").click()
    press("susan", "Ignore").get_by_role("button", name="Undo").click()
    page.reload()
    shown = set(page.locator("aside .person").all_text_contents())
    with page.expect_download() as download:
        page.get_by_role("button", name="Save corrections").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)

    again = castlist.analyze(sample, tmp_path)
    assert {each.name for each in again.characters} == shown >= {"Kate Ashby", "Hattie", "Susan"}
    assert "Mrs. Tibbet" not in shown
    assert again.character("Captain Ashby").name == "Silas Crowe"
    assert again.character("Dr. Penrose").gender == "female"
    assert (tmp_path / "corrections.txt").read_text() == mine
    page.reload()
    expect(page.get_by_role("button", name="Save corrections")).to_have_count(0)


def test_without_the_full_text_only_short_passages_are_in_the_file(visit, analysis, tmp_path):
    (tmp_path / "report.html").write_text(castlist.render_report(analysis, full_text=False), encoding="utf-8")
    page = visit(tmp_path / "report.html")
    pieces = [piece for _, piece in json.loads(page.locator("#story").text_content())["pieces"]]
    assert 0 < sum(map(len, pieces)) <= 0.05 * len(analysis.text)
    assert max(map(len, pieces)) <= 240
    page.locator(".claim", has_text="is the wife of Will").click()
    expect(page.locator("dialog mark")).to_contain_text("Kate and Will were married")
    page.keyboard.press("Escape")
    expect(page.locator("nav").get_by_text("Text")).to_have_count(0)
    assert "\0" not in "".join(tour(page, [view for view in VIEWS if view != "Text"]).values())
