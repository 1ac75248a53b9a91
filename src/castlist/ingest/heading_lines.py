"""Give a chapter's heading one block of its own, where it was set in two or run into other text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from castlist.english.words import any_of
from castlist.ingest.document import Block
from castlist.ingest.headings import LONGEST_HEADING, is_title_case, parse_heading

_UNIT_WORD = f"(?:{any_of('chapter_words')}|{any_of('part_words')})"
_UNIT = re.compile(rf"\s*{_UNIT_WORD}\.?\s*", re.I)
_BROKEN = re.compile(rf"\s*(C H A P T E R\b|{_UNIT_WORD}\.?(?= *\n))\s*", re.I)
_RUN_IN = re.compile(r"\s*(CHAPTER [IVXLC\d]+\.) +(?=[A-Z]+\W{1,2}\w)")
_CHAPTER_LINE = re.compile(r"\n *(?:CHAPTER|Chapter) .*")
_TITLE_PAGE_BLOCKS = 12


def whole_headings(blocks: Sequence[Block]) -> list[Block]:
    mended: list[Block] = []
    for index, block in enumerate(blocks):
        if block.omitted:
            mended.append(block)
        elif mended and (joined := _joined(mended[-1], block)):
            mended[-1] = joined
        elif (start := _BROKEN.match(block.text)) and (whole := _with_unit_whole(block, start)):
            mended.append(whole)
        else:
            mended += _parted(block, is_title_page=index < _TITLE_PAGE_BLOCKS)
    return mended


def _joined(first: Block, second: Block) -> Block | None:
    """The heading that "CHAPTER" and "IV" make."""
    if first.omitted or not _UNIT.fullmatch(first.text):
        return None
    number = parse_heading(0, second)
    joined = Block(f"{first.text.strip()} {second.text.strip()}", first.level or second.level)
    return joined if number and not (number.is_chapter or number.is_part) and parse_heading(0, joined) else None


def _with_unit_whole(block: Block, start: re.Match[str]) -> Block | None:
    """The heading with its first word not spaced out, and its number on the same line."""
    whole = replace(block, text=f"{start[1].replace(' ', '')} {block.text[start.end() :]}")
    return whole if parse_heading(0, whole) or _UNIT.fullmatch(whole.text) else None


def _parted(block: Block, is_title_page: bool) -> Iterator[Block]:
    """A heading stands apart from the paragraph that it opens, and from a line above it such as the author's name."""
    text = block.text
    if (run_in := _RUN_IN.match(text)) and block.words > LONGEST_HEADING and "\n" not in run_in[0] and _is_mixed(text):
        yield from (Block(run_in[1]), Block(text[run_in.end() :]))
    elif not block.level and (start := _inner_heading(text, is_title_page)):
        yield from (Block(text[:start]), Block(text[start + 1 :]))
    else:
        yield block


def _is_mixed(text: str) -> bool:
    """Whether the text is a paragraph, and not a long title in capitals."""
    return sum(map(str.islower, text)) > len(text) / 2


def _inner_heading(text: str, is_title_page: bool) -> int | None:
    """The line end before the block's only heading. A table of contents has several."""
    above, _, last = text.rpartition("\n") if is_title_page else ("", "", "")
    if above and "\n" not in above and is_title_case(above.replace("by ", "")) and not parse_heading(0, Block(above)):
        heading = parse_heading(0, Block(last))
        if heading and heading.number == 1 and not _UNIT.fullmatch(above):
            return len(above)
    lines = list(_CHAPTER_LINE.finditer(text))
    if len(lines) == 1 and lines[0][0].isupper() and parse_heading(0, Block(lines[0][0])):
        return None if parse_heading(0, Block(text[: lines[0].start()])) else lines[0].start()
    return None
