"""Notes, hidden text and teasers stay out of the story, and what is left out is recorded."""

import json
import logging

import pytest
from book_files import epub_members, zipped
from hypothesis import given
from hypothesis import strategies as st
from reading import SCENE, TITLES, html_chapters, left_out, paragraphs, tagged, text_chapters, titles_of
from support import PROSE, book_of, run

import castlist
from castlist.doc.omissions import Omission, Reason
from castlist.ingest.loader import read_book
from castlist.ingest.omissions import omissions_line

THANKS = "Thanks to my cousin Wilma for reading this chapter so quickly."
OTHER = ["“Hand me the saw,” said Hugo.", "“Fetch it yourself,” said Wilma."]
NUMBERED = ["Chapter 1", "Chapter 2", "Chapter 3"]


@pytest.mark.parametrize(
    "announcement",
    [
        "Read on for the first pages of The Saw, out in May!",
        "SNEAK PEEK: THE SAW",
        "Keep reading for an excerpt from the next one.",
        "THE END\n\nAn Excerpt from The Saw",
    ],
)
@pytest.mark.parametrize("headings", [[""], ["Chapter 1"], ["Prologue", "Chapter 1", "Chapter 2"]])
def test_a_teaser(announcement, headings):
    book = book_of(f"{text_chapters()}{announcement}\n\n{text_chapters(headings, OTHER)}")
    assert (titles_of(book), paragraphs(book)) == (NUMBERED, SCENE * 3)
    assert "teaser" in left_out(book)


@pytest.mark.parametrize(
    "matter",
    [
        f'<section epub:type="backmatter"><h2>The Saw</h2>{tagged(OTHER)}</section>',
        f"<h2>About the author</h2><p>{PROSE}</p>",
        f"<h2>Author’s Note</h2><p>{PROSE}</p>",
        f"<h2>A Word to Our Readers</h2><p>{THANKS}</p>",
        "<h2>Notes</h2><p>1. A punt is a boat with a flat bottom, which is pushed along with a pole.</p>",
        "<h1>Printed by Wilma Stroud at the Quay Press</h1><p>All rights reserved, in this and every country.</p>",
    ],
)
def test_back_matter(read, matter):
    book = read("book.epub", zipped(epub_members([*html_chapters(), matter])))
    assert (titles_of(book), paragraphs(book), list(left_out(book))) == (TITLES, SCENE * 3, ["back matter"])


def test_a_publishers_notice_set_as_headings(read):
    notice = "<h1>This ebook is one of several editions</h1><p>Readers may like the one with the pictures best.</p>"
    book = read("book.html", f"<h1>The Flats</h1>{notice}{''.join(html_chapters())}{notice}")
    assert (titles_of(book), paragraphs(book)) == (TITLES, SCENE * 3)


@pytest.mark.parametrize("level", ["h1", "h2", "h4"])
@pytest.mark.parametrize(("titles", "tag"), [(TITLES, "h2"), (NUMBERED, "h2"), (NUMBERED, "p")])
def test_captions_set_as_headings(read, level, titles, tag):
    picture = f'<div><img src="a.png"></div><{level}>Ada looks for the punt</{level}>'
    page = "".join(tagged([title], tag) + picture.join([tagged(SCENE)] * 3) for title in titles)
    book = read("book.html", page)
    assert (titles_of(book), paragraphs(book)) == (titles, SCENE * 9)
    assert left_out(book) == {"caption": "Ada looks for the punt"}


def test_an_ornament_over_each_title_makes_no_captions(read):
    titles = ["Prologue", *(f"{title} of the House" for title in TITLES), "Epilogue"]
    *chapters, last = html_chapters(titles)
    assert titles_of(read("book.html", '<img src="a.png">'.join(chapters) + last)) == titles


@pytest.mark.parametrize(
    "note",
    [
        f'<p>Chapter Notes</p><blockquote class="userstuff"><p>{PROSE}</p></blockquote>',
        f'<div class="author-note"><p>{PROSE}</p></div>',
        f"<p>A/N: {PROSE}</p>",
        f"<p>(Author’s note: {PROSE})</p>",
        f"<p>Author's Note:</p><p>{THANKS}</p>",
    ],
)
def test_a_writers_notes_around_each_chapter(read, note):
    book = read("book.html", "".join(f"<h2>{title}</h2>{note}{tagged(SCENE)}{note}" for title in TITLES))
    assert (titles_of(book), paragraphs(book)) == (TITLES, SCENE * 3)
    assert "note" in left_out(book)


def test_a_writers_note_in_plain_text_takes_no_narration_with_it():
    note = f"Chapter Notes\n\n{THANKS}"
    book = book_of(text_chapters(NUMBERED, [note, SCENE[0], note, SCENE[0], SCENE[-1]]))
    assert (titles_of(book), paragraphs(book)) == (NUMBERED, [SCENE[0], SCENE[0], SCENE[-1]] * 3)


@pytest.mark.parametrize("how", ["hidden", 'style="visibility: hidden"', 'class="Cut"'])
@pytest.mark.parametrize("tag", ["p", "span"])
def test_hidden_text(read, how, tag):
    sheet = "/* .a { display: none } */ p.x, .Cut { display: none } @media print { .a { display: none } }"
    body = tagged(SCENE, 'p class="a"') + tagged(OTHER[:1], f"{tag} {how}")
    members = epub_members([body]) | {"book/a.css": sheet}
    item = '<item id="css" href="a.css" media-type="text/css"/>'
    members["book/package.opf"] = members["book/package.opf"].replace("</manifest>", f"{item}</manifest>")
    for book in (read("book.html", f"<style>{sheet}</style>{body}"), read("book.epub", zipped(members))):
        assert (paragraphs(book), left_out(book)) == (SCENE, {"hidden text": OTHER[0]})


@pytest.mark.parametrize(
    ("mark", "note"), [("[1]", "[1]"), (" [1]", "[1]"), ("<sup>1</sup>", "<sup>1</sup>"), ("{1}", "{1}"), ("¹", "¹")]
)
def test_a_numbered_note(read, mark, note):
    book = read("book.html", tagged([f"{PROSE}{mark}", f"{note} A spring tide.", *SCENE]))
    assert (paragraphs(book), list(left_out(book))) == ([PROSE, *SCENE], ["note"])


def test_an_omission_has_its_book_size_and_place(tmp_path):
    (tmp_path / "1.txt").write_text(text_chapters(), encoding="utf-8")
    second = f"THE SAW\n\n{text_chapters()}Afterword\n\n{PROSE}".replace("Chapter 2", "A/N: Back soon.\n\nChapter 2")
    (tmp_path / "2.txt").write_text(second, encoding="utf-8")
    book = read_book(tmp_path)
    assert book.omissions == (
        Omission(1, Reason.FRONT_MATTER, 2, book.instalments[1].start, "THE SAW"),
        Omission(1, Reason.NOTE, 3, book.chapters[4].start, "A/N: Back soon."),
        Omission(1, Reason.BACK_MATTER, 18, book.instalments[1].end, "Afterword The tide came in over the flats,"),
    )
    assert omissions_line(book.omissions) == "Left out as not story: back matter (18 words), note (3 words)"
    assert omissions_line(book.omissions[:1]) is None


BLOCKS = ["Chapter 1", "Chapter 2", "PART TWO", "Epilogue", "Contents", "Preface", "Dedication", "THE END", "NOTES"]
BLOCKS += ["A Title", "Sneak Peek", "Author's Note", "A/N: Soon.", "All rights reserved.", THANKS, *SCENE]


@given(st.lists(st.tuples(st.sampled_from(BLOCKS), st.sampled_from(["", "", "# "])), max_size=30))
def test_every_word_is_in_the_text_or_in_an_omission(tmp_path_factory, blocks):
    blocks = [(PROSE, ""), *blocks]
    path = tmp_path_factory.getbasetemp() / "any.md"
    path.write_text("\n\n".join(mark + text for text, mark in blocks), encoding="utf-8")
    book = read_book(path)
    assert len(book.text.split()) + sum(each.words for each in book.omissions) == sum(len(t.split()) for t, _ in blocks)
    assert all(0 <= each.start < len(book.text) for each in book.omissions)


def test_the_command_and_the_results_tell_what_was_left_out(tmp_path, caplog):
    (tmp_path / "book.txt").write_text(f"{text_chapters()}Afterword\n\n{THANKS}", encoding="utf-8")
    with caplog.at_level(logging.INFO, "castlist"):
        castlist.analyze(tmp_path / "book.txt")
    assert "Left out as not story: back matter (12 words)" in caplog.messages
    out = tmp_path / "out"
    assert run("analyze", tmp_path / "book.txt", "--out", out).output.count("back matter (12 words)") == 1
    assert castlist.load(out).table("omissions")[["reason", "words"]].values.tolist() == [["back matter", 12]]
    assert "Wilma" in (out / "omissions.csv").read_text(encoding="utf-8")
    assert "Wilma" not in (out / "report.html").read_text(encoding="utf-8")

    index = json.loads((out / "analysis.json").read_bytes())
    del index["omissions"]
    (out / "analysis.json").write_text(json.dumps(index), encoding="utf-8")
    assert castlist.load(out).omissions == ()


@pytest.mark.parametrize(
    ("mark", "note"),
    [
        ('<sup><a href="#c" id="r">[a]</a></sup>', '<div><p><a href="#r" id="c">[a]</a><span>{}</span></p></div>'),
        ('<a name="r" href="#c"><sup>1</sup></a>', '<p><a name="c" href="#r">1</a>{}</p>'),
        ('<a id="r" href="#c">*</a>', '<p id="c"><a href="#r">*</a> {}</p>'),
        ('<a class="msocomanchor" href="#c">[WL1]</a>', '<p class="MsoCommentText">{}</p>'),
        ("", '<style>#draft {{ display: none }}</style><p id="draft">{}</p>'),
    ],
)
def test_notes_and_comments_as_word_processors_export_them(read, mark, note):
    story = "".join(html_chapters())
    book = read("book.html", story.replace("</p>", f"{mark}</p>", 1) + note.format(THANKS))
    assert paragraphs(book) == SCENE * 3
    assert "Wilma" in book.omissions[-1].opening


def test_a_paragraph_that_links_to_itself_is_no_note(read):
    book = read("book.html", f'<p><a id="p1" href="#p1">1</a> {PROSE}</p>')
    assert PROSE in book.text


@pytest.mark.parametrize("aside", ["^[{}]", "%%{}%%", "{{>>{}<<}}", "[^my-note]\n\n[^my-note]: {}"])
def test_notes_and_comments_in_markdown(read, aside):
    book = read("book.md", text_chapters().replace("sea wall.", "sea wall." + aside.format(THANKS), 1))
    assert paragraphs(book) == SCENE * 3
    assert list(left_out(book)) == ["note"]


@pytest.mark.parametrize(
    "announcement",
    ["Excerpt from THE SAW\n\nChapter 1", "Fin\n\nNext in the Series", "END\n\nWant more? Read on for a taste of it."],
)
def test_a_sample_is_known_by_its_first_chapter_or_by_the_end_before_it(announcement):
    book = book_of(text_chapters() + "\n\n".join([announcement, *OTHER]))
    assert paragraphs(book) == SCENE * 3


@pytest.mark.parametrize("heading", ["Acknowledgment", "About Wilma Roe", "A Note on the Type", "Thanks for Reading"])
def test_other_names_of_back_matter(read, heading):
    book = read("book.html", "".join(html_chapters()) + f"<h2>{heading}</h2><p>{THANKS}</p>")
    assert (titles_of(book), paragraphs(book)) == (TITLES, SCENE * 3)


def test_deleted_html_is_not_story(read):
    edited = PROSE.replace("tide", "<del>flood of Hugo </del><ins>tide</ins>")
    book = read("book.html", f"<p>{edited}</p><del><p>{OTHER[0]}</p></del><p><s>{PROSE}</s></p>")
    assert (paragraphs(book), list(left_out(book))) == ([PROSE, PROSE], ["hidden text"])


@pytest.mark.parametrize("indent", ["    ", "\t"])
def test_a_markdown_footnote_of_several_paragraphs(read, indent):
    note = f"[^a]: It was a spring tide.\n\n{indent}So Hugo says.\n\n{indent}Wilma *doubts* it."
    assert paragraphs(read("book.md", f"{PROSE}[^a]\n\n{note}\n\n{PROSE}")) == [PROSE, PROSE]
    indented = f"{indent}{PROSE}[^a]\n\n[^a]: It was a spring tide.\n\n{indent}{PROSE}"
    assert paragraphs(read("book.md", indented)) == [PROSE, PROSE]


CLOSING_PAGES = [
    ["Thanks", "Wilma kept the kettle on while I wrote this book, and Hugo walked the dog."],
    ["Dear Reader,", "If you liked your stay on the flats, please leave a review.", "Jane Roe"],
    ["About Jane Roe", "Jane Roe lives by the sea with two cats and a very old boat."],
    ["ABOUT J. ROE", "She is the author of The Saw, and she lives by the sea."],
    ["Please drop by the Archive and comment to let the creator know if you enjoyed their work!"],
]


@pytest.mark.parametrize("page", CLOSING_PAGES)
def test_the_writers_closing_pages(read, page):
    text = "THE FLATS\n\nby Jane Roe\n\n" + text_chapters() + "\n\n".join(page)
    html = f'<meta name="author" content="Jane Roe">{"".join(html_chapters())}'
    html += tagged(page[:-1][:1], "h2") + tagged(page[1:] or page)
    assert paragraphs(book_of(text)) == paragraphs(read("book.html", html)) == SCENE * 3
