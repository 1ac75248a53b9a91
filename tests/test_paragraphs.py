"""Paragraphs and their words, however the lines were broken and the characters saved."""

import textwrap

import pytest
from book_files import docx_file, epub_members, word_paragraph, zipped
from reading import SCENE, paragraphs, tagged, text_chapters, titles_of
from support import PROSE, book_of, prose

from castlist.errors import CastlistError

NUMBERED = ["Chapter 1", "Chapter 2", "Chapter 3"]
LINES = [line for title in NUMBERED for line in (title, *SCENE)]
MESSAGES = ["Ada: are you anywhere near the quay or did you go home", "Tom Lorne: no", "Ada: well where are you then"]


def wrapped(blank):
    return [line for paragraph in LINES for line in [*textwrap.wrap(paragraph, 60), *[""] * blank]]


def with_breaks(lines):
    return docx_file(word_paragraph(runs="<w:r><w:br/></w:r>".join(f"<w:r><w:t>{line}</w:t></w:r>" for line in lines)))


FILES = {
    "br.html": lambda lines: "<br>\n".join(lines),
    "p.epub": lambda lines: zipped(epub_members([tagged(lines)])),
    "lines.md": "\n".join,
    "hard.md": "  \n".join,
    "breaks.docx": with_breaks,
    "paragraphs.docx": lambda lines: docx_file("".join(map(word_paragraph, lines))),
}
LAYOUTS = {
    "a line each": LINES,
    "spaced": [each for line in LINES for each in (line, "")],
    "wrapped": wrapped(blank=False),
    "wrapped and spaced": wrapped(blank=True),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_way_to_break_lines_gives_the_same_paragraphs(read, name, layout):
    book = read(name, FILES[name](LAYOUTS[layout]))
    assert (titles_of(book), paragraphs(book)) == (NUMBERED, SCENE * 3)


@pytest.mark.parametrize("stop", ",.")
def test_verse_stays_one_paragraph(read, stop):
    verse = [f"“The sea is grey{stop}", f"The sea is green{stop}", "The punt is nowhere to be seen.”"]
    assert paragraphs(read("book.html", tagged([*SCENE, "<br>".join(verse)]))) == [*SCENE, " ".join(verse)]


def test_markdown_with_a_line_for_each_sentence(read):
    scene = [prose(3), "“Come in,” said Ada. “It is warm.”"] * 6
    assert paragraphs(read("book.md", "\n\n".join(each.replace(". ", ".\n") for each in scene))) == scene


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("scene", [[], SCENE, [textwrap.fill(each) for each in SCENE]])
def test_each_message_is_a_paragraph(read, suffix, gap, scene):
    book = read(f"book.{suffix}", "\n\n".join(["Chapter 1", *scene, gap.join(MESSAGES)]))
    assert paragraphs(book) == SCENE[: len(scene)] + MESSAGES


def test_stars_for_emphasis_go_and_other_stars_stay():
    book = book_of(f"{PROSE} *Ada* was **very** sure, “*quite sure*,” of Mr. B*** and Lady C***, at 2 * 3 * 4 to one.")
    assert book.text == f"{PROSE} Ada was very sure, “quite sure,” of Mr. B*** and Lady C***, at 2 * 3 * 4 to one.\n"


STORY = text_chapters().replace("Ada", "Noémie").replace("noon,", "noon—à peu près,")


@pytest.mark.parametrize("encoding", ["mac_roman", "utf_16_le", "utf_16_be", "utf_32"])
def test_rarer_encodings(read, encoding):
    assert read("book.txt", STORY.encode(encoding)).text == book_of(STORY).text


@pytest.mark.parametrize("mistaken", ["latin_1", "mac_roman"])
def test_text_that_was_once_decoded_wrongly_is_mended(read, mistaken):
    garbled = STORY.encode().decode(mistaken)
    files = {"book.txt": garbled, "book.docx": docx_file("".join(map(word_paragraph, garbled.split("\n\n"))))}
    assert {read(name, content).text for name, content in files.items()} == {book_of(STORY).text}


def test_a_stray_byte_in_utf8(read):
    text = f"{PROSE} Noémie was in the café.\n\n{prose(3)}"
    assert read("book.txt", text.encode().replace("café".encode(), b"caf\xe9")).text == f"{text}\n"


@pytest.mark.parametrize(("declared", "real"), [("iso-8859-2",) * 2, ("windows-1250",) * 2, ("iso-8859-2", "utf-8")])
def test_a_declared_encoding(read, declared, real):
    text = f"{PROSE} So said Bořek to Małgorzata."
    assert read("book.html", f'<meta charset="{declared}"><p>{text}'.encode(real)).text == f"{text}\n"


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
@pytest.mark.parametrize("line", ["There’s no punt.", "“It’s gone,” said Ada.", "It was gone… quite gone."])
def test_a_few_curly_marks_in_a_long_text(read, encoding, line):
    text = "\n\n".join([PROSE] * 31 + [line] + [PROSE] * 70)
    assert read("book.txt", text.encode(encoding)).text == book_of(text).text


def test_a_drop_capital_in_a_box_of_its_own(read):
    book = read("book.html", f'<div class="DropCap">W</div><p>ater came in.</p><p>{PROSE}</p>')
    assert paragraphs(book) == ["Water came in.", PROSE]


def test_pandocs_layout_is_no_text(read):
    chapters = (f"# {title} {{#one .unnumbered}}\n\n::: {{.wide}}\n{PROSE}\n:::\n\n\\newpage\n\n" for title in NUMBERED)
    book = read("book.md", "".join(chapters))
    assert (titles_of(book), paragraphs(book)) == (NUMBERED, [PROSE] * 3)


def test_mac_roman_that_was_opened_on_windows_and_saved_is_refused(read):
    with pytest.raises(CastlistError, match=r"garbled .* first at 'there\?Ó'"):
        read("book.txt", text_chapters().encode("mac_roman").decode("cp1252"))
