"""A docx reads as it prints."""

import pytest
from book_files import docx_file, word_paragraph
from reading import SCENE, TITLES, left_out, paragraphs, titles_of

BODY = "".join(map(word_paragraph, SCENE))
HEADING = '<w:pStyle w:val="H"/>'
HIDDEN = "<w:rPr><w:vanish/></w:rPr>"


def style(key, name, content=""):
    return f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{content}</w:style>'


def word_run(text, properties=""):
    return f"<w:r>{properties}<w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("name", ["heading 2", "Chapter Title", "Title"])
def test_headings_are_known_by_a_style_with_no_type_or_outline_level(read, strict, name):
    titles = [title.lower() for title in TITLES]
    body = "".join(word_paragraph(title, HEADING) + BODY for title in titles)
    book = read("book.docx", docx_file(body, strict, styles=style("H", name)))
    assert (titles_of(book), paragraphs(book)) == (titles, SCENE * 3)


@pytest.mark.parametrize(
    ("name", "wording", "text", "title"),
    [
        ("heading 1", "Chapter %1", "", "Chapter {}"),
        ("heading 1", "Chapter %1", "Ebb", "Chapter {}: Ebb"),
        ("heading 1", "%1.", "Ebb", "{}. Ebb"),
        ("heading 1", "", "", "Chapter {}"),
        ("Centred", "Chapter %1", "", "Chapter {}"),
    ],
)
def test_automatic_numbers(read, name, wording, text, title):
    numbering = (
        f'<w:abstractNum w:abstractNumId="4"><w:lvl w:ilvl="0"><w:start w:val="2"/><w:lvlText w:val="{wording}"/>'
        '</w:lvl></w:abstractNum><w:num w:numId="7"><w:abstractNumId w:val="4"/></w:num>'
    )
    styles = style("H", name, '<w:pPr><w:numPr><w:numId w:val="7"/></w:numPr></w:pPr>')
    book = read("book.docx", docx_file((word_paragraph(text, HEADING) + BODY) * 3, styles=styles, numbering=numbering))
    assert (titles_of(book), paragraphs(book)) == ([title.format(number) for number in (2, 3, 4)], SCENE * 3)


@pytest.mark.parametrize(
    "markup",
    [
        word_paragraph("W", '<w:framePr w:dropCap="margin"/>') + word_paragraph("e went home."),
        word_paragraph("We went ", "<w:rPr><w:del/></w:rPr>") + word_paragraph("home."),
        word_paragraph("We went ", HIDDEN) + word_paragraph("home."),
        word_paragraph("We went ", runs=word_run("home.", '<w:rPr><w:vanish w:val="0"/></w:rPr>')),
        word_paragraph(
            "We went ",
            runs=f"<mc:AlternateContent><mc:Choice>{word_run('home.')}</mc:Choice>"
            f"<mc:Fallback>{word_run('home.')}</mc:Fallback></mc:AlternateContent>",
        ),
        word_paragraph(
            "We went ",
            runs=f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{word_run('Type here')}</w:sdtContent>"
            f"</w:sdt><w:sdt><w:sdtContent>{word_run('home.')}</w:sdtContent></w:sdt>",
        ),
    ],
)
def test_one_printed_paragraph(read, markup):
    assert paragraphs(read("book.docx", docx_file(BODY + markup))) == [*SCENE, "We went home."]


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        (word_paragraph(runs=word_run("Hugo did it.", HIDDEN)), "hidden text"),
        (word_paragraph(runs=word_run("Hugo did it.", '<w:rPr><w:rStyle w:val="Mine"/></w:rPr>')), "hidden text"),
        (word_paragraph("Hugo did it.", '<w:pStyle w:val="Mine"/>'), "hidden text"),
        (word_paragraph(runs='<w:r><w:footnoteReference w:id="1"/></w:r>'), "note"),
        (
            word_paragraph(runs=f"<w:r><w:txbxContent>{word_paragraph('Hugo did it.')}</w:txbxContent></w:r>"),
            "text box",
        ),
    ],
)
def test_what_is_not_in_the_run_of_the_text_is_recorded(read, markup, reason):
    styles = style("Secret", "Secret", HIDDEN) + style("Mine", "Mine", '<w:basedOn w:val="Secret"/>')
    notes = f'<w:footnote w:id="1">{word_paragraph("Hugo did it.")}</w:footnote>'
    book = read("book.docx", docx_file(BODY + markup, styles=styles, footnotes=notes))
    assert (paragraphs(book), left_out(book)) == (SCENE, {reason: "Hugo did it."})


def test_a_story_that_is_all_in_text_boxes(read):
    box = word_paragraph(runs=f"<w:r><w:pict><w:txbxContent>{BODY}</w:txbxContent></w:pict></w:r>")
    book = read("book.docx", docx_file(box))
    assert (paragraphs(book), book.omissions) == (SCENE, ())
