"""Find the story in what comes before the first chapter, and the title and author."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile

from castlist.ingest.document import Block, word_count
from castlist.ingest.headings import is_headed, is_title_case, looks_like_title, parse_heading
from castlist.ingest.matter import is_matter, is_named_as_matter, is_notice
from castlist.ingest.prose import ends_as_prose, has_dialogue, is_imprint, is_prose, may_be_story
from castlist.ingest.wrapping import is_message

_SHORTEST_PARAGRAPH = 40
_LONGEST_SHORT_MATTER = 120
_LONGEST_TITLE = 8
_TITLE_PAGE_BLOCKS = 12
_BYLINE = re.compile(r"\*?by:?\s+([^*]{3,60})\*?", re.I)

Stretch = tuple[Block | None, Sequence[Block]]  # a heading, if there is one, and what stands under it


def story_start(blocks: Sequence[Block]) -> int:
    """The first block after the title page and the imprint."""
    start = next((i for i, block in enumerate(blocks) if is_prose(block) and not is_imprint(block)), len(blocks))
    while 0 < start < len(blocks) and _is_short_speech(blocks[start - 1]):
        start -= 1
    return start


def _is_short_speech(block: Block) -> bool:
    """Such as "No." and "Tom: on my way", which are too short to pass as prose."""
    if block.level or block.text.isupper() or is_imprint(block):
        return False
    is_quoted = block.text.startswith(tuple("\"'“‘")) and ends_as_prose(block)
    return is_quoted or (is_message(block.text) and not is_title_case(block.text))


def openings(front: Sequence[Block], chapter_level: int) -> Iterator[Stretch]:
    """The stretches of story before the first chapter, whose heading is of `chapter_level`."""
    claims = [
        index
        for index, block in enumerate(front)
        if is_headed(block, "front_matter") or _is_titled_matter(front, index)
    ]
    unclaimed = front[: claims[0]] if claims else front
    if (start := story_start(unclaimed)) < len(unclaimed):
        above = unclaimed[start - 1] if start > 1 else None  # The very first block is the book's title.
        yield above if above and 0 < above.level == chapter_level else None, unclaimed[start:]
    for claim, end in pairwise([*claims, len(front)]):
        yield from _story_under(front[claim], front[claim + 1 : end], book_title=front[0].text)


def _is_titled_matter(front: Sequence[Block], index: int) -> bool:
    """Whether a marked heading that no list names stands over matter, as "A Word from the Publisher" does."""
    if not index or not front[index].level:
        return False
    end = next((later for later in range(index + 1, len(front)) if front[later].level), len(front))
    return is_matter(front[index], front[index + 1 : end])


def _story_under(claim: Block, body: Sequence[Block], book_title: str) -> Iterator[Stretch]:
    """Front matter ends at a heading of its own rank, and short front matter at any title or long paragraph."""
    is_list = is_headed(claim, "front_lists")
    is_short = is_list or is_headed(claim, "short_front_matter") or is_notice(claim)
    if is_list:  # A list's entries can read as prose, but many are numbered.
        listed = [index for index, block in enumerate(body) if parse_heading(index, block)]
        body = body[listed[-1] + 1 :] if listed else body
    titles = [index for index in range(len(body) - 1) if _ends_matter(claim, body, index, is_short)]
    own = body[: titles[0]] if titles else body
    if not is_short and not is_matter(claim, own):
        yield claim, body
        return
    rest = list(dropwhile(lambda block: not _is_paragraph(block), own)) if is_short else []
    if (is_list or word_count(rest) > _LONGEST_SHORT_MATTER) and may_be_story(rest):
        yield None, rest
    for start, end in pairwise([*titles, len(body)]):
        title, text = body[start], body[start + 1 : end]
        is_set_apart = (is_short or title.level > 0) and word_count(text) > _LONGEST_SHORT_MATTER
        if may_be_story(text) if is_set_apart else has_dialogue(text):
            yield None if title.text.lower() == book_title.lower() else title, text


def _ends_matter(claim: Block, body: Sequence[Block], index: int, is_short: bool) -> bool:
    block, following = body[index], body[index + 1]
    if block.level:
        return is_short or block.level <= claim.level
    is_title = block.words <= _LONGEST_TITLE and is_title_case(block.text) and block.text[-1].isalnum()
    return is_title and not claim.level and is_prose(following)


def _is_paragraph(block: Block) -> bool:
    is_long = block.words >= _SHORTEST_PARAGRAPH
    return is_long and is_prose(block) and ends_as_prose(block) and not is_imprint(block)


def _is_heading(block: Block) -> bool:
    heading = parse_heading(0, block)
    is_numbering = heading is not None and (heading.is_part or heading.is_chapter or not heading.has_title)
    return is_numbering or is_named_as_matter(block) or is_headed(block, "unnumbered_chapters")


def title_page(front: Sequence[Block]) -> tuple[str | None, str | None]:
    """The title and the author, as the lines at the very start give them."""
    blocks = list(takewhile(lambda block: not (is_prose(block) or _is_heading(block)), front[:_TITLE_PAGE_BLOCKS]))
    lines = [line.strip(" *") for block in blocks for line in block.text.split("\n")]
    author = next((match[1] for line in lines if (match := _BYLINE.fullmatch(line))), None)
    has_title = lines and looks_like_title(lines[0]) and not _BYLINE.match(lines[0]) and not is_imprint(blocks[0])
    return lines[0] if has_title else None, author
