"""PDF with a text layer."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

import pypdfium2
from pypdfium2 import raw

from castlist.errors import CastlistError
from castlist.ingest.document import Block, Document
from castlist.ingest.formats.archive import damaged
from castlist.ingest.formats.layout import Line, paragraphs, without_furniture
from castlist.ingest.formats.outline import Entry, apply_outline
from castlist.ingest.limits import MOST_BYTES, MOST_PDF_PAGES, check_limit

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_FEWEST_LETTERS = 60  # on a page of text; a scan may carry a stamp or a page number


def read_pdf(data: bytes) -> Document:
    try:
        with closing(pypdfium2.PdfDocument(data)) as file:
            check_limit(len(file), MOST_PDF_PAGES, "pages")
            pages = list(_pages(file))
            outline = [
                (mark.get_title(), mark.level + 1, place.get_index())
                for mark in file.get_toc()
                if (place := mark.get_dest())
            ]
            title = file.get_metadata_value("Title")
            author = file.get_metadata_value("Author")
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise CastlistError("it is locked with a password or DRM. Use a copy without either.") from error
        raise damaged("not a whole PDF") from error
    if sum(sum(len(line.text) for line in page) >= _FEWEST_LETTERS for page in pages) < len(pages) / 2:
        raise CastlistError("it is a scan: most of its pages have no text. Run it through OCR first.")
    blocks: list[Block] = []
    first_blocks: list[int] = []
    for page, text in paragraphs(without_furniture(pages)):
        first_blocks += [len(blocks)] * (page + 1 - len(first_blocks))
        blocks.append(Block(text))
    on_page = dict(enumerate(range(*pair) for pair in pairwise([*first_blocks, len(blocks)])))
    entries = [Entry(label, level, on_page[page]) for label, level, page in outline if page in on_page]
    is_file_name = re.search(r"\.\w{3,4}$|^untitled$", title, re.I)  # what many programs put there
    return Document(apply_outline(blocks, entries), None if is_file_name else title, author)


def _pages(file: pypdfium2.PdfDocument) -> Iterator[list[Line]]:
    size = 0
    for page in file:
        with closing(page), closing(page.get_textpage()) as layer:
            size += layer.count_chars()
            check_limit(size, MOST_BYTES, "characters")
            yield [_line(layer, match) for match in _LINE.finditer(layer.get_text_range())]


def _line(layer: pypdfium2.PdfTextPage, match: re.Match[str]) -> Line:
    """PDFium joins a hyphenated line to the next, so a line's two ends may be at different heights."""
    first, last = (
        layer.get_charbox(max(0, raw.FPDFText_GetCharIndexFromTextIndex(layer, index)), loose=True)
        for index in (match.start(), match.end() - 1)
    )
    return Line(match[0], left=first[0], right=last[2], top=first[1], bottom=last[1])
