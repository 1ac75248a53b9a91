"""Tell the story from the front and back matter around it."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from castlist.english.words import word_set
from castlist.ingest.document import Block
from castlist.ingest.headings import is_headed, is_title_case, looks_like_title, parse_heading
from castlist.ingest.typography import unwrap

_SHORTEST_PROSE = 12
_SHORTEST_PARAGRAPH = 40
_LONGEST_IMPRINT = 120
_TITLE_PAGE_BLOCKS = 12
_SENTENCE_END = re.compile(r"""[.!?]["'”’]?$""")
_SPEECH = re.compile(r"""["'“‘].*[,.!?]["'”’] \w""")
_BYLINE = re.compile(r"\*?by:?\s+([^*]{3,60})\*?", re.I)


def is_prose(block: Block) -> bool:
    opening = block.text.strip()[:200]
    if block.level or is_title_case(opening):
        return False
    return block.words >= _SHORTEST_PROSE or bool(_SPEECH.match(opening) or _SENTENCE_END.search(opening))


def is_matter(block: Block) -> bool:
    return is_headed(block, "front_matter") or is_headed(block, "back_matter")


def story_start(blocks: Sequence[Block]) -> int:
    """The first block after the title page and the imprint."""
    return next((i for i, block in enumerate(blocks) if is_prose(block) and not _is_imprint(block)), len(blocks))


def _is_imprint(block: Block) -> bool:
    if block.words > _LONGEST_IMPRINT:
        return False
    text = unwrap(block.text).lower()
    return any(word in text for word in word_set("imprint_words"))


def story_end(blocks: Sequence[Block], earliest: int) -> int:
    return next((i for i in range(earliest, len(blocks)) if is_headed(blocks[i], "back_matter")), len(blocks))


def opening(front: Sequence[Block]) -> Sequence[Block]:
    """Of what comes before the first chapter, the story: prose that no preface's heading claims."""
    start = story_start(front)
    claims = [index for index, block in enumerate(front) if is_headed(block, "front_matter")]
    if not claims or claims[0] > start:
        return front[start : claims[0] if claims else None]
    if not is_headed(front[claims[-1]], "front_lists"):
        return ()
    # A list's entries can read as prose, but none is as long as a paragraph, and many are numbered.
    listed = [index for index in range(claims[-1], len(front)) if parse_heading(index, front[index])]
    after = front[max([claims[-1], *listed]) + 1 :]
    return list(dropwhile(lambda block: block.words < _SHORTEST_PARAGRAPH or not _ends_as_prose(block), after))


def _ends_as_prose(block: Block) -> bool:
    return is_prose(block) and not _is_imprint(block) and bool(_SENTENCE_END.search(block.text.strip()[-2:]))


def _is_heading(block: Block) -> bool:
    heading = parse_heading(0, block)
    is_numbering = heading is not None and (heading.is_part or heading.is_chapter or not heading.has_title)
    return is_numbering or is_matter(block) or is_headed(block, "unnumbered_chapters")


def title_page(front: Sequence[Block]) -> tuple[str | None, str | None]:
    """The title and the author, as the lines at the very start give them."""
    blocks = list(takewhile(lambda block: not (is_prose(block) or _is_heading(block)), front[:_TITLE_PAGE_BLOCKS]))
    lines = [line.strip(" *") for block in blocks for line in block.text.split("\n")]
    author = next((match[1] for line in lines if (match := _BYLINE.fullmatch(line))), None)
    has_title = lines and looks_like_title(lines[0]) and not _BYLINE.match(lines[0]) and not _is_imprint(blocks[0])
    return lines[0] if has_title else None, author
