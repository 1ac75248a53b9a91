"""Paragraphs where a format's own do not match them: several in one block, or a block for each printed line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from castlist.ingest.document import Block
from castlist.ingest.headings import parse_heading
from castlist.ingest.wrapping import (
    LONGEST_WRAPPED_PARAGRAPH,
    Margin,
    is_message,
    is_whole,
    is_wrapped,
    join_wrapped,
    paragraphs_of_lines,
)

_BLANK_LINE = re.compile(r"\n\s*\n")
_LEAST_WHOLE_SHARE = 0.7  # of a block's lines; verse and addresses have fewer
_LONGEST_VERSE, _LONGEST_SONG = 80, 20  # characters; lines
_LEAST_RUN_ON_SHARE = 0.25  # of the lines of wrapped prose, which start in lower case


def reflow(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The paragraphs of a whole book in a format with markup. An empty block stands for a blank line."""
    blocks = [piece for block in blocks for piece in _cut_at_blank_lines(block)]
    texts = [block.text for block in blocks if _is_text(block) and block.text.strip()]
    lines = [line for text in texts for line in text.split("\n")]
    run_on = sum(line.lstrip()[:1].islower() for line in lines)
    if run_on < _LEAST_RUN_ON_SHARE * len(lines) or not is_wrapped(lines):
        return tuple(piece for block in blocks if block.text.strip() for piece in _cut_at_line_ends(block))
    if len(texts) > 0.9 * len(lines):
        return _join_lines(blocks, Margin.of(lines))
    if len(lines) > LONGEST_WRAPPED_PARAGRAPH * len(texts) / 2:
        return _join_lines([piece for block in blocks for piece in _lines_and_blank(block)], Margin.of(lines))
    return tuple(block for block in blocks if block.text.strip())


def _is_text(block: Block) -> bool:
    return not (block.level or block.omitted)


def _cut_at_blank_lines(block: Block) -> list[Block]:
    text = block.text.strip("\n")
    if "\n" not in block.text:
        return [block]
    if not _is_text(block):
        return [replace(block, text=_BLANK_LINE.sub("\n", text))]
    return [Block(part) for part in _BLANK_LINE.split(text)]


def _lines_and_blank(block: Block) -> list[Block]:
    return [Block(line) for line in (*block.text.split("\n"), "")] if _is_text(block) else [block]


def _join_lines(blocks: Sequence[Block], margin: Margin) -> tuple[Block, ...]:
    """Each block of text is one line."""
    joined: list[Block] = []
    for is_text, run in groupby(blocks, key=_is_text):
        if not is_text:
            joined += run
            continue
        lines = [block.text.rstrip() for block in run]
        has_blanks = "" in lines[1:-1]
        joined += map(Block, paragraphs_of_lines(lines) if has_blanks else join_wrapped([*filter(None, lines)], margin))
    return tuple(joined)


def _cut_at_line_ends(block: Block) -> Iterator[Block]:
    if "\n" not in block.text or not _is_text(block):
        yield block
        return
    lines = [line.rstrip() for line in block.text.split("\n")]
    whole = sum(_stands_alone(line) for line in lines[:-1])
    if whole < _LEAST_WHOLE_SHARE * (len(lines) - 1):
        yield block
        return
    paragraph: list[str] = []
    for line in lines:
        if paragraph and not _runs_on(paragraph, line):
            yield Block("\n".join(paragraph))
            paragraph = []
        paragraph.append(line)
    yield Block("\n".join(paragraph))


def _stands_alone(line: str) -> bool:
    is_heading_or_break = not any(map(str.isalnum, line)) or parse_heading(0, Block(line)) is not None
    return is_heading_or_break or (is_whole(line) and line[-2:-1] not in (",", ";"))


def _runs_on(paragraph: Sequence[str], line: str) -> bool:
    """Whether a sentence, or a quotation in short lines such as a song, goes on in the next line."""
    opening, so_far = line.lstrip()[:1], "".join(paragraph[-_LONGEST_SONG:])
    is_quotation_open = so_far.count("“") > so_far.count("”") or so_far.count('"') % 2 == 1
    is_quotation_open |= so_far.startswith("‘") and not re.search(r"\W’", so_far)
    if is_quotation_open and len(paragraph[-1]) < _LONGEST_VERSE and opening not in '“‘"':
        return True
    return opening.islower() and not _stands_alone(paragraph[-1]) and not parse_heading(0, Block(line))


def part_messages(block: Block) -> list[Block]:
    """A block of messages, each a line that starts as "Name: text" does, has a paragraph for each."""
    if not _is_text(block) or not is_message(block.text):
        return [block]
    lines = block.text.split("\n")
    starts = [index for index, line in enumerate(lines) if is_message(line)]
    return [Block("\n".join(lines[start:end])) for start, end in pairwise([*starts, len(lines)])]
