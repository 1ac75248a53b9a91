"""Take out of each block what a printer or a transcriber added."""

import re
from collections.abc import Iterator, Sequence

from castlist.doc.omissions import Reason
from castlist.english.words import any_of
from castlist.ingest.document import Block
from castlist.ingest.heading_lines import whole_headings
from castlist.ingest.line_breaks import part_messages
from castlist.ingest.notes import Notes
from castlist.ingest.typography import tidy

_INSERT = re.compile(
    r"\[(?:(?P<picture>Illustration(?=[\]:.]| with | of )|Picture:)|(?:Foot|Side)note(?: \w{1,4})?[:.]"
    r"|(?i:transcriber\W?s?\W? note|author\W?s note:|a/n:))(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,3000}+(?:\]|\Z)"
)
_WRITERS_NOTE = re.compile(r"\W{0,3}(?:a/n|author\W?s notes?)\W{0,2}[:—-] *\w", re.I)
_SITE_NOTICE = re.compile(rf"\s*{any_of('site_notices')}\b", re.I)
_CONTENTS_LINE = re.compile(r"(?:\. ?){4} *\d+ *$", re.M)


def clean(blocks: Sequence[Block]) -> list[Block]:
    """The blocks in one spelling, with notes and captions left out, and without marks, page numbers and ornaments."""
    notes = Notes.find(blocks)
    cleaned = [piece for block in blocks for piece in _clean(block, notes) if any(map(str.isalnum, piece.text))]
    return [piece for block in whole_headings(cleaned) for piece in part_messages(block)]


def _clean(block: Block, notes: Notes) -> Iterator[Block]:
    if reason := block.omitted or _reason_to_omit(block, notes):
        yield Block(tidy(block.text), omitted=reason)
        return
    text = tidy(notes.without_marks(_INSERT.sub("", block.text)))
    yield Block(text.strip("\n"), block.level, follows_picture=block.follows_picture)
    for insert in _INSERT.finditer(block.text):
        if " " in insert[0]:
            yield Block(tidy(insert[0]), omitted=Reason.CAPTION if insert["picture"] else Reason.NOTE)


def _reason_to_omit(block: Block, notes: Notes) -> Reason | None:
    if notes.is_note(block) or _SITE_NOTICE.match(block.text) or (not block.level and _WRITERS_NOTE.match(block.text)):
        return Reason.NOTE
    return Reason.NAVIGATION if len(block.text) < 5000 and _CONTENTS_LINE.search(block.text) else None
