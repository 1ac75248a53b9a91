"""Choose a file's reader: by its first bytes where a format has a signature, and otherwise by its name."""

from pathlib import Path

from castlist.english.words import word_set
from castlist.errors import CastlistError
from castlist.ingest.document import Document
from castlist.ingest.formats.archive import Archive, damaged
from castlist.ingest.formats.epub import CONTAINER, read_epub
from castlist.ingest.formats.html import read_html
from castlist.ingest.formats.text import read_text
from castlist.ingest.formats.unpacked import is_unpacked_epub, pack
from castlist.ingest.formats.word import read_docx
from castlist.ingest.limits import MOST_BYTES, check_limit

_TEXT, _HTML, _MARKDOWN = (".txt", ".text"), (".html", ".htm", ".xhtml"), (".md", ".markdown")
_SIGNED = (".epub", ".docx", ".pdf")
SUFFIXES = (*_TEXT, *_HTML, *_MARKDOWN, *_SIGNED)
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"  # the old .doc, and a .docx with a password


def read_bytes(path: Path) -> bytes:
    """A book's file. An unpacked EPUB is packed in memory."""
    if is_unpacked_epub(path):
        return pack(path)
    check_limit(path.stat().st_size, MOST_BYTES, "bytes")
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)  # A pipe or a device states no size.
    check_limit(len(data), MOST_BYTES, "bytes")
    return data


def read_document(data: bytes, suffix: str) -> Document:
    """The libraries for PDF and Markdown are imported only for a book that needs them."""
    if not data:
        return Document(())
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data)
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from castlist.ingest.formats.pdf import read_pdf

        return read_pdf(data)
    if suffix == ".docx" and data.startswith(_OFFICE_CONTAINER):
        raise CastlistError("it has a password, or is an old .doc file. Save it from Word as a plain .docx.")
    if suffix in _SIGNED:
        raise damaged(f"it does not start as a {suffix} file does")
    if suffix in word_set("other_formats") or data.startswith(b"{\\rtf"):
        raise _unknown_format()
    if suffix in _MARKDOWN:
        from castlist.ingest.formats.markdown import read_markdown

        return read_markdown(data)
    if suffix in _HTML or data[:100].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        return read_html(data)
    return read_text(data)


def _read_archive(data: bytes) -> Document:
    archive = Archive(data)
    if CONTAINER in archive.names:
        return read_epub(archive)
    if any(name.startswith("word/") for name in archive.names):
        return read_docx(archive)
    raise _unknown_format()


def _unknown_format() -> CastlistError:
    return CastlistError("castlist does not know its format. Convert it to txt, EPUB, HTML, Markdown, docx or PDF.")
