"""Project Gutenberg's header and licence, which wrap the book in every format."""

import re
from dataclasses import replace

from castlist.book.document import Document

_START = re.compile(r"\*\*\* ?START OF TH(E|IS) PROJECT GUTENBERG|\*END\* ?THE SMALL PRINT", re.I)
_END = re.compile(
    r"\W{0,9}(END OF (THE |THIS )?PROJECT GUTENBERG|START: FULL LICENSE|THE FULL PROJECT GUTENBERG)", re.I
)
_HEADER_BLOCKS = 120


def strip_gutenberg(document: Document) -> Document:
    """The document without the wrapper, whose title and author it keeps."""
    blocks = document.blocks
    first = next((i + 1 for i, block in enumerate(blocks[:_HEADER_BLOCKS]) if _START.search(block.text)), 0)
    last = next((i for i in range(first, len(blocks)) if _END.match(blocks[i].text)), len(blocks))
    header = "\n".join(block.text for block in blocks[: first or 12])
    return replace(
        document,
        blocks=blocks[first:last],
        title=document.title or _field("Title", header),
        author=document.author or _field("Author", header),
    )


def _field(name: str, header: str) -> str | None:
    match = re.search(rf"^ *{name} ?: *(\S.*)$", header, re.M)
    return match[1] if match else None
