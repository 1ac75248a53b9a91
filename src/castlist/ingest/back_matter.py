"""Find what is not story inside and after the chapters: back matter, a writer's notes, captions and teasers."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from castlist.doc.omissions import Reason
from castlist.english.words import any_of
from castlist.ingest.document import Block, word_count
from castlist.ingest.headings import is_continuation, is_headed, looks_like_title, parse_heading
from castlist.ingest.matter import is_firmly_named, is_matter, is_named_as_matter, is_notice
from castlist.ingest.prose import is_title, may_be_story, talks_about_books

_TEASER = re.compile(rf"\b{any_of('teasers')}\b")
_SAMPLE = re.compile(r"\b(?:excerpt|extract|preview|sample|teaser|coming soon|next in the series)\b")
_LONGEST_TEASER_HEADING = 40
_TEASER_PAGE_BLOCKS = 5
_SHORTEST_SAMPLE = 400
_SHORTEST_CAPTION = 4  # words; a scene's heading after an ornament has fewer
_SHORTEST_SEQUEL = 50
_LONGEST_REMARKS = 100


def teaser_start(blocks: Sequence[Block], words_before: Sequence[int]) -> int:
    """The heading of a sample of another book, which may have chapters of its own, or else the number of blocks."""
    has_ended = False
    for index, block in enumerate(blocks):
        if words_before[index] < words_before[-1] / 2 or block.words > _LONGEST_TEASER_HEADING:
            continue
        text = block.text.strip().lower()
        is_offer = _TEASER.search(text) or (
            _SAMPLE.search(text) and (has_ended or _starts_anew(blocks, index, words_before))
        )
        if is_offer and _announces(block, blocks[index - 1], has_ended):
            return len(blocks) if _story_resumes(blocks[index + 1 :]) else index
        has_ended = is_headed(block, "back_matter") or (has_ended and not parse_heading(index, block))
    return len(blocks)


def _starts_anew(blocks: Sequence[Block], index: int, words_before: Sequence[int]) -> bool:
    """Whether a first chapter follows the block closely, and too late to open a part of the book itself."""
    headings = (parse_heading(0, block) for block in blocks[index + 1 : index + _TEASER_PAGE_BLOCKS])
    first = next(filter(None, headings), None)
    is_late = words_before[index] > 0.8 * words_before[-1]
    return is_late and first is not None and first.is_chapter and first.number == 1


def _announces(block: Block, previous: Block, has_ended: bool) -> bool:
    """Whether the block is a line to the reader, and neither a sentence of the story nor a chapter's title."""
    text = block.text.strip()
    if text.startswith(tuple("\"'“‘")) or parse_heading(0, block) or parse_heading(0, previous):
        return False
    offer = (_TEASER.search if has_ended else _TEASER.match)(text.lower())
    return bool(block.level) or looks_like_title(text) or (offer is not None and offer[0].endswith(" for"))


def _story_resumes(blocks: Sequence[Block]) -> bool:
    """Whether the book's own count goes on, or there are more titled chapters than a sample has."""
    numbers = (heading.number for block in blocks if (heading := parse_heading(0, block)) and heading.is_chapter)
    if (first := next(numbers, None)) is not None:
        return first != 1
    marked = [index for index, block in enumerate(blocks) if is_title(block)]
    return any(
        start > 3
        and word_count(blocks[start:end]) > _SHORTEST_SAMPLE
        and not is_matter(blocks[start], blocks[start + 1 : end])
        for start, end in pairwise([*marked, len(blocks)])
    )


def title_after_the_end(blocks: Sequence[Block], earliest: int) -> int | None:
    """The title of a last chapter that follows "The End"."""
    for index in range(earliest, len(blocks) - 2):
        if is_headed(blocks[index], "closing_lines"):
            title = blocks[index + 1]
            body = list(takewhile(lambda block: not is_named_as_matter(block), blocks[index + 2 :]))
            is_story = word_count(body) >= _SHORTEST_SEQUEL and may_be_story(body) and not is_matter(title, body)
            return index + 1 if is_title(title) and is_story else None
    return None


def not_story(body: Sequence[Block], ending: int) -> Iterator[tuple[Block, Reason]]:
    """The blocks of a chapter's body that are left out. From the index `ending` on, the book may be over."""
    cuts = [index for index, block in enumerate(body) if _may_start_matter(block)]
    for start, end in pairwise([*cuts, len(body)]):
        heading, text = body[start], body[start + 1 : end]
        if start >= max(1, ending) and is_firmly_named(heading) and is_matter(heading, text):
            yield from ((block, Reason.BACK_MATTER) for block in body[start:])
            return
        # What opens a chapter, or may have story after it, is cut with care.
        is_note = is_headed(heading, "note_labels") and start < ending
        is_whole = start > 0 and not (is_note and word_count(text) > _LONGEST_REMARKS)
        if is_headed(heading, "closing_lines") and not text:
            yield heading, Reason.HEADING
        elif is_whole and is_matter(heading, text, in_doubt=True):
            yield from ((block, Reason.NOTE if is_note else Reason.BACK_MATTER) for block in (heading, *text))
        elif is_headed(heading, "note_labels") and (remarks := list(takewhile(_is_remark, text))):
            yield from ((block, Reason.NOTE) for block in (heading, *remarks))
        elif reason := _reason_for_heading(heading):
            yield heading, reason


def _reason_for_heading(heading: Block) -> Reason | None:
    """Why a heading that stands amid story is left out, if it is."""
    if is_continuation(heading):
        return Reason.HEADING
    if is_notice(heading):
        return Reason.NOTE
    is_caption = heading.follows_picture and heading.words >= _SHORTEST_CAPTION and not parse_heading(0, heading)
    return Reason.CAPTION if is_caption else None


def _may_start_matter(block: Block) -> bool:
    if block.level or is_continuation(block):
        return True
    return is_headed(block, "back_matter") or is_headed(block, "note_labels")


def _is_remark(block: Block) -> bool:
    return talks_about_books([block]) and not any(mark in block.text for mark in '"“')
