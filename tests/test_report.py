"""The report, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import castlist


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens an analysis's report; the test fails if the page logs an error or asks for anything."""
    page, trouble = browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error.message))
    page.on("request", lambda request: request.url.endswith("/report.html") or trouble.append(request.url))

    def open_it(analysis):
        castlist.save(analysis, tmp_path / "out")
        page.goto((tmp_path / "out" / "report.html").as_uri())
        return page

    yield open_it
    page.close()
    assert trouble == []


def first_family_passage(analysis):
    return next(each.evidence[0] for each in analysis.relations if each.category == "family" and each.evidence)


def test_it_shows_the_cast_the_charts_and_the_relations(open_report, analysis):
    page = open_report(analysis)
    expect(page.locator("#cast .person")).to_have_text([c.name for c in analysis.characters[:12]])
    expect(page.locator("#distances .scatterlayer .trace")).to_have_count(6)  # three curves and their bands
    expect(page.locator("#paths .scatterlayer .trace")).to_have_count(8)
    best = first_family_passage(analysis)
    expect(page.locator("#family .sentence").first).to_contain_text(analysis.text[best.start : best.end])
    expect(page.locator("#family .card", has_text="in-law").first).to_contain_text("From: ")
    expect(page.locator("#contradictions")).to_be_hidden()
    before = page.locator("#paths .js-line").first.get_attribute("d")
    page.select_option("#paths select", "positions")
    expect(page.locator("#paths .js-line").first).not_to_have_attribute("d", before)


def test_distances_can_be_measured_from_another_character(open_report, analysis):
    page = open_report(analysis)
    first, second = analysis.characters[:2]
    expect(page.locator("#distances .legendtext").first).to_have_text(second.name)
    page.select_option("#distances select", second.id)
    expect(page.locator("#distances .legendtext").first).to_have_text(first.name)


def test_an_alias_a_sentence_and_a_point_each_open_their_passage(open_report, analysis):
    page = open_report(analysis)
    page.locator("#cast .alias", has_text="Hattie").click()
    expect(page.locator("dialog mark")).to_have_text("Hattie")
    page.keyboard.press("Escape")
    page.locator("#family .sentence").first.click()
    best = first_family_passage(analysis)
    expect(page.locator("dialog mark")).to_have_text(analysis.text[best.start : best.end])
    page.keyboard.press("Escape")
    point = page.locator("#distances .point").first
    point.hover(force=True)
    expect(page.locator("#distances .hovertext")).to_be_visible()
    point.click(force=True)
    expect(page.locator("dialog h3")).to_have_text(analysis.chapters[0].title)


def test_markup_and_emoji_in_the_book_stay_text(open_report, sample, tmp_path):
    markup = "</script><b>bold</b><!x 🌊🌊"
    text = sample.read_text(encoding="utf-8").replace("CHAPTER I\n", f"CHAPTER I. Flood {markup}\n")
    (tmp_path / "book.txt").write_text(f"Title: {markup}\n\n{text}", encoding="utf-8")
    page = open_report(castlist.analyze(tmp_path / "book.txt"))
    expect(page.locator("h1")).to_have_text(markup)
    page.locator("#distances .point").first.hover(force=True)
    expect(page.locator("#distances .hovertext")).to_contain_text(markup)
    page.locator("#cast .alias", has_text="Hattie").click()
    expect(page.locator("dialog mark")).to_have_text("Hattie")
    expect(page.locator("b")).to_have_count(0)
