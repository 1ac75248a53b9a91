"""PDF with a text layer."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate, pairwise

import pypdfium2
from pypdfium2 import raw

from castlist.doc.omissions import Reason
from castlist.errors import CastlistError
from castlist.ingest.document import Block, Document
from castlist.ingest.formats.archive import damaged
from castlist.ingest.formats.furniture import find_furniture, split_footnotes, type_size
from castlist.ingest.formats.layout import paragraphs
from castlist.ingest.formats.outline import Entry, apply_outline
from castlist.ingest.formats.printed_lines import Line, Pages, read_lines
from castlist.ingest.formats.raised_marks import join_raised_marks
from castlist.ingest.limits import MOST_BYTES, MOST_PDF_PAGES, check_limit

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
    by_page = _blocks_by_page(pages)
    blocks = [block for page in by_page for block in page]
    on_page = dict(enumerate(range(*pair) for pair in pairwise([0, *accumulate(map(len, by_page))])))
    entries = [Entry(label, level, on_page[page]) for label, level, page in outline if page in on_page]
    is_file_name = re.search(r"\.\w{3,4}$", title)  # what many programs put there
    return Document(apply_outline(blocks, entries), None if is_file_name else title, author)


def _blocks_by_page(pages: Pages) -> list[list[Block]]:
    """The paragraphs that start on each page, and then its notes. All running heads are recorded on the first."""
    size = type_size(pages)
    furniture = find_furniture(pages, size)
    split = list(split_footnotes([[line for line in page if line not in furniture] for page in pages], size))
    heads = " ".join(line.text for page in pages for line in page if line in furniture)
    by_page = [[Block(heads, omitted=Reason.NAVIGATION)] if number == 0 else [] for number in range(len(pages))]
    for page, text in paragraphs([lines for lines, _ in split], size):
        by_page[page].append(Block(text))
    for blocks, (_, notes) in zip(by_page, split, strict=True):
        blocks += [Block(notes, omitted=Reason.NOTE)] if notes else []
    return by_page


def _pages(file: pypdfium2.PdfDocument) -> Iterator[list[Line]]:
    size = 0
    for page in file:
        with closing(page):
            lines = join_raised_marks(read_lines(page))
        size += sum(len(line.text) for line in lines)
        check_limit(size, MOST_BYTES, "characters")
        yield lines
