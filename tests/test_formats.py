"""Each format gives the story and nothing else."""

import io
import re
import textwrap
import unicodedata

import docx
import pytest
from book_files import epub_members, pdf, zipped
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from support import PROSE, prose

import castlist

BODY = prose(6)
STORY = f"the key\n\n{BODY}\n\n{PROSE}\n\nthe lock\n\n{BODY}\n"  # No rule finds these headings in plain text.


def assert_is_the_story(book):
    assert book.text == STORY
    assert [chapter.title for chapter in book.chapters] == ["the key", "the lock"]
    assert (book.title, book.author) == ("The Flats", "A Lady")


def test_html(read):
    marked = PROSE.replace("tide", '<i>ti</i>de<sup>1</sup><span class="pagenum">[7]</span>').replace(
        "flats,", 'flats,<a href="#n">2</a>\n'
    )
    page = f"""<html><head><title>The Flats</title><meta name="author" content="A Lady"><style>p {{}}</style>
        <body><h1>The Flats</h1><ul><li><a href="#a">the key</a><li><a href="#b">the lock</a></ul>
        <h2><a href="#top">the key</a></h2><p>{BODY}<br><br>{marked}<script>let the = 1</script>
        <figure><img src="a.png"><figcaption>The mill at noon.</figcaption></figure><!-- A comment. -->
        <h2>the&nbsp;lock</h2><div>{BODY}</div><p class="footnote">It was a spring tide.</p>"""
    assert_is_the_story(read("book.html", page))


def test_markdown(read):
    marked = PROSE.replace("tide", "*tide*[^1]").replace("quay", "[quay](quay.html)")
    source = (
        f'---\ntitle: "The Flats"\nauthor: A Lady\n---\n\nthe key\n=======\n\n    {BODY}\n\n***\n\n{marked}\n\n'
        f"![The mill](mill.png)\n\n# the lock\n\n{textwrap.fill(BODY)}\n\n[^1]: It was a spring tide.\n"
    )
    assert_is_the_story(read("book.md", source))


def test_markdown_headings_that_continue_a_chapter_are_left_out(read):
    book = read("book.md", f"# Chapter 1\n\n{BODY}\n\n# Chapter 1 (cont.)\n\n{BODY}\n\n# Chapter 2\n\n{BODY}")
    assert book.text == f"Chapter 1\n\n{BODY}\n\n{BODY}\n\nChapter 2\n\n{BODY}\n"


@pytest.mark.parametrize("version", [2, 3])
def test_an_epub_without_headings_goes_by_its_navigation(read, version):
    bodies = [
        '<section epub:type="titlepage"><p>This is the title page.</p></section>',
        f'<p class="big">the key</p><p>{BODY}<a epub:type="noteref" href="#n">a</a></p>',
        f'<p>{PROSE}</p><aside epub:type="footnote">A note.</aside><a id="two"/><p>{BODY}</p>',
    ]
    contents = [("the key", "part%201.xhtml"), ("the lock", "part%202.xhtml#two")]
    assert_is_the_story(read("book.epub", zipped(epub_members(bodies, contents, version))))


def test_an_epub_whose_navigation_only_counts_its_files_goes_by_its_text(read):
    bodies = ["".join(f"<p>Chapter {n}</p><p>{BODY}</p>" for n in numbers) for numbers in ((1, 2, 3), (4, 5, 6))]
    book = read("book.epub", zipped(epub_members(bodies, [("Start", "part%200.xhtml"), ("Rest", "part%201.xhtml")])))
    assert [chapter.title for chapter in book.chapters] == [f"Chapter {n}" for n in range(1, 7)]


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_docx_with_tracked_changes(read):
    document = docx.Document()
    document.core_properties.author = "A Lady"
    document.add_paragraph("The Flats", "Title")
    document.add_heading("the key")
    document.add_paragraph(BODY)
    edited = document.add_paragraph(PROSE.removesuffix("remark."))
    edited._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>word.</w:delText></w:r></w:del>"))
    edited._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>remark.</w:t></w:r></w:ins>"))
    own_style = document.styles.add_style("My chapters", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH)
    own_style.base_style = document.styles["Heading 1"]
    document.add_paragraph("the lock", own_style)
    document.add_paragraph(BODY)
    assert_is_the_story(read("book.docx", saved(document)))


def test_a_docx_with_a_paragraph_for_each_line_is_unwrapped(read):
    document, text = docx.Document(), f"Chapter 1\n\n{BODY}\n\nChapter 2\n\n{BODY}\n"
    for block in text.split("\n"):
        for line in textwrap.wrap(block) or [""]:
            document.add_paragraph(line)
    assert read("book.docx", saved(document)).text == text


def test_pdf(read):
    def page(number, *lines):
        body = [(72, 720 - 12 * row, line) for row, line in enumerate(lines)]
        return [(200, 790, f"THE FLATS {number + 10}"), *body, (290, 40, str(number + 10))]

    pages = [
        page(1, "The key", "", "The tide came in over the flats, and no-", "body on the quay thought it worth a look"),
        page(2, "until the old tide-mill had stood still.", "Then a man came down from the old tide-", "mill, nobody."),
        page(3, "He had a key with him in his left hand.", "And that was all that any of us could see", "of it."),
        page(
            4, "The lock", "", "There was no lock for it in all the town,", "and there never had been one in our time."
        ),
    ]
    book = read("book.pdf", pdf(pages, [("The key", 0), ("The lock", 3)]))
    assert [chapter.title for chapter in book.chapters] == ["The key", "The lock"]
    assert book.text.split("\n\n") == [
        "The key",
        "The tide came in over the flats, and nobody on the quay thought it worth a look until the old tide-mill "
        "had stood still. Then a man came down from the old tide-mill, nobody.",
        "He had a key with him in his left hand. And that was all that any of us could see of it.",
        "The lock",
        "There was no lock for it in all the town, and there never had been one in our time.\n",
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "form"), [("utf-8", "NFD"), ("utf-8-sig", "NFC"), ("utf-16", "NFD"), ("cp1252", "NFC")]
)
def test_encodings_line_ends_and_normal_forms_give_one_text(read, sample, encoding, form, line_end):
    text = sample.read_text(encoding="utf-8").replace("Harriet", "Hélène")
    other = unicodedata.normalize(form, text).replace("\n", line_end).encode(encoding)
    assert read("other.txt", other).text == read("clean.txt", text).text


@pytest.mark.parametrize("marks", ["\"\"''", "‘’“”", "''\"\"", "«»‘’"])
def test_other_quotation_marks_give_the_same_result(sample, analysis, marks):
    text = re.sub("‘([^’]*)’", "\1\\1\2", sample.read_text(encoding="utf-8"))
    other = castlist.analyze(text=text.translate(str.maketrans("“”\1\2", marks)))
    assert other.text != analysis.text
    for table in ("characters", "mentions", "quotes", "relations", "interactions"):
        assert getattr(other, table) == getattr(analysis, table)
    assert other.trajectories.distances == analysis.trajectories.distances
