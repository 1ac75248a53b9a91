"""An EPUB's package: its spine, navigation and authors, packed or not."""

import pandas
import pytest
from book_files import epub_members, zipped
from reading import SCENE, TITLES, html_chapters, left_out, paragraphs, tagged, titles_of
from support import PROSE, run

from castlist.ingest.loader import read_book

PACKAGE = "book/package.opf"


def changed(members, old, new):
    assert old in members[PACKAGE]
    return members | {PACKAGE: members[PACKAGE].replace(old, new)}


def test_the_spine_follows_fallbacks(read):
    items = (
        '<item id="a" href="a.png" media-type="image/png" fallback="b"/>'
        '<item id="b" href="b.pdf" media-type="application/pdf" fallback="p1"/>'
        '<item id="ring" href="map.pdf" media-type="application/pdf" fallback="ring"/></manifest>'
    )
    members = changed(epub_members(html_chapters()), "</manifest>", items)
    book = read("book.epub", zipped(changed(members, 'idref="p1"/>', 'idref="a"/><itemref idref="ring"/>')))
    assert (titles_of(book), left_out(book)) == (TITLES, {"side page": "book/map.pdf"})


def test_a_page_outside_the_reading_order_is_left_out_unless_it_is_a_chapter(read):
    members = epub_members([*html_chapters(), tagged([PROSE])])
    for page in ('idref="p1"', 'idref="p3"'):
        members = changed(members, page, f'{page} linear="no"')
    book = read("book.epub", zipped(members))
    assert (paragraphs(book), list(left_out(book))) == (SCENE * 3, ["side page"])


@pytest.mark.parametrize("version", [2, 3])
def test_navigation_with_the_entities_of_html(read, version):
    contents = [(f"Caf&eacute;&nbsp;{name}", f"part%20{n}.xhtml") for n, name in enumerate(["doors", "walls"])]
    book = read("book.epub", zipped(epub_members([tagged(SCENE)] * 2, contents, version)))
    assert titles_of(book) == ["Café doors", "Café walls"]


@pytest.mark.parametrize(
    "other",
    [
        '<dc:creator xmlns:opf="http://www.idpf.org/2007/opf" opf:role="trl">Hugo</dc:creator>',
        '<dc:creator id="c">Hugo</dc:creator><meta refines="#c" property="role">ill</meta>',
    ],
)
def test_the_author_is_not_the_illustrator_or_the_translator(read, other):
    members = changed(epub_members(html_chapters()), "<dc:creator>", f"{other}<dc:creator>")
    assert read("book.epub", zipped(members)).author == "A Lady"


@pytest.fixture
def shelf(tmp_path):
    """A folder with the same book packed and unpacked."""
    members = epub_members(html_chapters())
    for name, content in members.items():
        path = tmp_path / "shelf" / "1.epub" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    (tmp_path / "shelf" / "2.epub").write_bytes(zipped(members))
    return tmp_path / "shelf"


def test_an_unpacked_epub_is_one_book_alone_and_in_a_series(shelf):
    assert read_book(shelf / "1.epub").text == read_book(shelf / "2.epub").text
    assert titles_of(read_book(shelf)) == TITLES * 2


def test_an_unpacked_epub_is_one_book_in_a_batch(shelf, tmp_path):
    assert run("batch", shelf, "--out", tmp_path / "out", "--workers", 1).exit_code == 0
    files = pandas.read_parquet(tmp_path / "out" / "tables" / "files.parquet")
    assert files[["file", "chapters", "words_left_out"]].values.tolist() == [["1.epub", 3, 0], ["2.epub", 3, 0]]
