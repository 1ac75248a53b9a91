"""Take out of each block what a printer or a transcriber added."""

import re
from collections.abc import Iterable, Iterator

from castlist.ingest.document import Block
from castlist.ingest.typography import tidy

_INSERT = re.compile(
    r"\[(?:Illustration|Footnote|Sidenote|Transcriber|Picture)(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,3000}+(?:\]|\Z)"
    r"|[\[{](?:\^\w{1,20}|\*|(?:Pg |Page |p\. ?)?\d{1,4}|Pg [ivxlc]+)[\]}]"
)
_RAISED_NUMBER = re.compile("[¹²³⁰⁴-⁹†‡]+")
_NOTE = re.compile(r"\s*(?:\[\d{1,4}\] +\S|\[\^\w+\]:|\{\d{1,4}\} +\S)")
_CONTENTS_LINE = re.compile(r"(?:\. ?){4} *\d+ *$", re.M)


def clean(blocks: Iterable[Block]) -> Iterator[Block]:
    """Without footnotes and their marks, page numbers, picture captions and rows of stars."""
    for block in blocks:
        if not (_NOTE.match(block.text) or (len(block.text) < 5000 and _CONTENTS_LINE.search(block.text))):
            text = tidy(_RAISED_NUMBER.sub("", _INSERT.sub("", block.text)))
            if any(map(str.isalnum, text)):
                yield Block(text.strip("\n"), block.level)
