"""Project Gutenberg's header and licence, which wrap the book in every format."""

import re
from dataclasses import replace
from itertools import takewhile

from castlist.doc.omissions import Reason
from castlist.ingest.document import Document, left_out

_START = re.compile(r"\*\*\* ?START OF TH(E|IS) PROJECT GUTENBERG|\*END\* ?THE SMALL PRINT", re.I)
_END = re.compile(
    r"\W{0,9}(END OF (THE |THIS )?PROJECT GUTENBERG|START: FULL LICENSE|THE FULL PROJECT GUTENBERG)", re.I
)
_HEADER_BLOCKS, _FIELD_BLOCKS = 300, 8
_LONGEST_NOTICE = 120


def strip_gutenberg(document: Document) -> Document:
    """The document with the wrapper left out, and with the title and author that it gives."""
    blocks = document.blocks
    first = next((i + 1 for i, block in enumerate(blocks[:_HEADER_BLOCKS]) if _START.search(block.text)), 0)
    last = next((i for i in range(first, len(blocks)) if _END.match(blocks[i].text)), len(blocks))
    # Some copies have lost the markers and kept the fields, which then come before any long paragraph.
    opening = takewhile(lambda block: block.words < _LONGEST_NOTICE, blocks[:_FIELD_BLOCKS])
    header = "\n".join(block.text for block in (blocks[:first] or opening))
    return replace(
        document,
        blocks=(
            *left_out(blocks[:first], Reason.LICENCE),
            *blocks[first:last],
            *left_out(blocks[last:], Reason.LICENCE),
        ),
        title=header_field("Title", header) or document.title,
        author=header_field("Author", header) or document.author,
    )


def header_field(name: str, header: str) -> str | None:
    match = re.search(rf"^ *{name} ?: *(\S.*)$", header, re.M | re.I)
    return match[1].strip() if match else None
