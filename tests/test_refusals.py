"""A book that cannot be read gets one line with the cause, and never a junk result."""

import contextlib
import io
import struct

import docx
import pytest
from book_files import epub_members, pdf, zipped
from hypothesis import given
from hypothesis import strategies as st
from support import PROSE, prose

from castlist import CastlistError
from castlist.ingest.limits import MOST_BYTES
from castlist.ingest.loader import book_from_text, read_book

MEMBERS = epub_members([f"<p>{prose(5)}</p>"])
EPUB = zipped(MEMBERS)
PDF = pdf([[(72, 700, PROSE)]])
GERMAN = "Die Flut kam über das Watt, und niemand am Hafen fand es in der Eile der Rede wert. "
FRENCH = "La marée montait sur la vase, et personne au port ne jugeait bon d'en dire un mot. "
DUTCH = "Het tij kwam over het wad, en niemand in de haven vond dat het een opmerking waard was. "


def word_file():
    document = docx.Document()
    document.add_paragraph(prose(5))
    document.save(file := io.BytesIO())
    return file.getvalue()


def encrypting(name):
    listing = f'<encryption><CipherReference xmlns="http://www.w3.org/2001/04/xmlenc#" URI="{name}"/></encryption>'
    return zipped(MEMBERS | {"META-INF/encryption.xml": listing})


def stating_size(archive, size):
    """The archive with another unpacked size in its last entry."""
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + struct.pack("<I", size) + archive[at + 4 :]


LOCKED = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U (%s) >> /Root" % (b"o" * 32, b"u" * 32)
CASES = {
    "drm.epub": (encrypting("book/part%200.xhtml"), "DRM"),
    "cut.epub": (EPUB[: len(EPUB) // 2], "damaged"),
    "gap.epub": (zipped({name: text for name, text in MEMBERS.items() if "part" not in name}), "damaged"),
    "lying.epub": (stating_size(EPUB, 10), "damaged"),
    "large.epub": (stating_size(EPUB, MOST_BYTES), "limit of 300,000,000 bytes unpacked"),
    "deep.epub": (zipped(MEMBERS | {"book/package.opf": "<a>" * 300 + "</a>" * 300}), "levels of nesting"),
    "text.epub": (PROSE.encode(), "damaged"),
    "scan.pdf": (pdf([[(72, 40, "1")], [], [(72, 700, PROSE)]]), "OCR"),
    "cut.pdf": (PDF[:60], "damaged"),
    "locked.pdf": (PDF.replace(b"/Root", LOCKED), "password"),
    "cut.docx": (word_file()[:2000], "damaged"),
    "hollow.docx": (zipped({"word/document.xml": "<a/>"}), "damaged"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(99), "password"),
    "book.mobi": (b"BOOKMOBI", "does not know its format"),
    "rich.txt": (b"{\\rtf1 " + PROSE.encode() + b"}", "does not know its format"),
    "photos.zip": (zipped({"a.jpg": "a"}), "does not know its format"),
    "deep.html": (b"<div>" * 3000 + PROSE.encode(), "limit of 2,000 levels"),
    "deep.md": (b"> " * 200 + PROSE.encode(), "limit of 100 levels"),
    "stray.txt": (f"“{prose(3)}”\n\n“{prose(3)}”\n\nA caf".encode() + b"\xe9.", "line 5 is not UTF-8"),
    "lost.txt": (f"{PROSE} So said Ren\ufffde.\n\n".encode() * 3, "garbled in 3 paragraphs, first at 'Ren\ufffde.'"),
    "german.txt": ((GERMAN * 50).encode("cp1252"), "not in English"),
    "french.txt": ((FRENCH * 50).encode(), "not in English"),
    "dutch.txt": ((DUTCH * 50).encode(), "not in English"),
    "chinese.txt": ("潮水漫过了滩涂。".encode() * 50, "not in English"),
}


@pytest.mark.parametrize("name", CASES)
def test_the_cause_and_the_next_step_are_named(tmp_path, name):
    content, cause = CASES[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(CastlistError, match=rf"^Cannot read .*{name}: .*\. [A-Z].*\.$") as refusal:
        read_book(tmp_path / name)
    assert cause in str(refusal.value)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "large.txt").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(CastlistError, match="limit of 300,000,000 bytes"):
        read_book(tmp_path / "large.txt")


def test_obfuscated_fonts_are_not_drm(tmp_path):
    (tmp_path / "book.epub").write_bytes(encrypting("book/font.otf"))
    assert read_book(tmp_path / "book.epub").text == prose(5) + "\n"


def test_an_english_book_with_french_passages_is_read():
    assert "marée" in book_from_text(f"{FRENCH * 30}\n\n{prose(70)}").text


def test_a_book_cannot_pull_in_another_file(tmp_path):
    other = tmp_path / "other.html"
    other.write_text("This is the other file.")
    entity = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
    members = epub_members([f'<p>{prose(5)} &e;</p><iframe src="{other.as_uri()}"></iframe>'])
    members["book/package.opf"] = entity + members["book/package.opf"].replace("The Flats", "The Flats&e;")
    members["book/part 0.xhtml"] = members["book/part 0.xhtml"].replace("?>", f"?>{entity}")
    (tmp_path / "entity.epub").write_bytes(zipped(members))
    book = read_book(tmp_path / "entity.epub")
    assert "other file" not in book.title + book.text

    members["book/package.opf"] = MEMBERS["book/package.opf"].replace("part%200.xhtml", str(other))
    (tmp_path / "path.epub").write_bytes(zipped(members))
    with pytest.raises(CastlistError, match="is missing"):
        read_book(tmp_path / "path.epub")


@pytest.mark.parametrize(("suffix", "whole"), [("epub", EPUB), ("pdf", PDF), ("docx", word_file())], ids=range(3))
@given(changes=st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.integers(0, 255)), min_size=1, max_size=4))
def test_damage_anywhere_raises_nothing_but_a_refusal(tmp_path_factory, suffix, whole, changes):
    content = bytearray(whole)
    for place, value in changes:
        content[int(place * len(content))] = value
    path = tmp_path_factory.getbasetemp() / f"damaged.{suffix}"
    path.write_bytes(content)
    with contextlib.suppress(CastlistError):
        assert read_book(path).text.strip()
