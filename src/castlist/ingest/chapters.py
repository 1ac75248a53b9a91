"""Find the blocks at which chapters start."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from castlist.ingest.document import Block
from castlist.ingest.headings import Heading, is_headed, is_prologue, is_title_case
from castlist.ingest.matter import is_matter, is_named_as_matter, is_notice
from castlist.ingest.numbering import numbered_chapters, reach
from castlist.ingest.prose import is_prose
from castlist.ingest.wrapping import is_message

_SHORTEST_TITLED_CHAPTER = 150


def chapter_starts(blocks: Sequence[Block], headings: Mapping[int, Heading], words_before: Sequence[int]) -> list[int]:
    """The format's own headings come first; then numbered lines; then titles that stand alone."""
    marked = numbered_chapters([h for h in headings.values() if blocks[h.index].level], words_before)
    numbered = numbered_chapters(list(headings.values()), words_before)
    titles = _marked_titles(blocks, words_before)
    says_chapter = bool(numbered) and numbered[0].is_chapter and reach([h.index for h in numbered], words_before) >= 0.7
    if marked and not marked[0].is_part and (len(marked) >= len(numbered) or marked[0].style != numbered[0].style):
        numbered = marked
    elif titles and not says_chapter and (len(numbered) <= len(titles) or not (numbered[0].is_chapter or marked)):
        return titles
    if not numbered:
        in_capitals = _lone_titles(blocks, words_before, str.isupper)
        return in_capitals or _lone_titles(blocks, words_before, lambda t: is_title_case(t) and t[-1].isalnum())
    return _with_unnumbered([heading.index for heading in numbered], blocks)


def _with_unnumbered(numbered: list[int], blocks: Sequence[Block]) -> list[int]:
    """With prologues and the like, but not where one is a chapter's title or a line of the contents."""
    kept = set(numbered)
    unnumbered = [i for i, block in enumerate(blocks) if is_headed(block, "unnumbered_chapters")]
    for index, following in pairwise([*sorted({*numbered, *unnumbered}), len(blocks)]):
        text = blocks[index + 1 : min(following, index + 4)]
        has_text = any(map(is_prose, text)) and not is_named_as_matter(text[0])
        is_in_place = index > numbered[0] or is_prologue(blocks[index])
        if index - 1 not in kept and has_text and is_in_place:
            kept.add(index)
    return sorted(kept)


def _marked_titles(blocks: Sequence[Block], words_before: Sequence[int]) -> list[int]:
    """The headings of the outermost level that has text of its own, and those above it that do."""
    marked = [i for i, block in enumerate(blocks) if block.level]
    titles = _outermost(blocks, marked, words_before)
    plain = _outermost(blocks, [index for index in marked if not blocks[index].follows_picture], words_before)
    # Headings under pictures are captions if the others make chapters from the very start.
    return plain if len(plain) > 2 and (not titles or plain[0] <= titles[0]) else titles


def _outermost(blocks: Sequence[Block], marked: Sequence[int], words_before: Sequence[int]) -> list[int]:
    with_text = [
        index
        for index, following in _over_story(blocks, marked)
        if any(map(is_prose, blocks[index + 1 : following])) and not is_notice(blocks[index])
    ]
    for level in sorted({blocks[index].level for index in with_text}):
        own = [index for index in with_text if blocks[index].level == level]
        if reach(own, words_before) >= 0.5:
            return [index for index in with_text if index >= own[0] and blocks[index].level <= level]
    return []


def _over_story(blocks: Sequence[Block], titles: Sequence[int]) -> Iterable[tuple[int, int]]:
    """Each title that does not head front or back matter, and the next title of any kind."""
    return ((a, b) for a, b in pairwise([*titles, len(blocks)]) if not is_matter(blocks[a], blocks[a + 1 : b]))


def _stands_apart(blocks: Sequence[Block], index: int) -> bool:
    """Whether a short line is neither a signature, a notice nor a message, nor in a run of unpunctuated lines."""
    before = blocks[index - 1].text if index else ""
    after = blocks[index + 1].text.lstrip() if index + 1 < len(blocks) else ""
    is_amid_prose = after[:1].islower() or (before[-1:].islower() and not is_title_case(before))
    is_in_exchange = is_message(blocks[index].text) and (is_message(before) or is_message(after))
    return not (before.endswith((",", ":")) or is_amid_prose or is_in_exchange)


def _lone_titles(blocks: Sequence[Block], words_before: Sequence[int], is_styled: Callable[[str], bool]) -> list[int]:
    """Unnumbered titles in one style, each with a chapter's worth of text under it."""
    titles = [
        index
        for index, block in enumerate(blocks)
        if block.words <= 12
        and (text := block.text.strip())[0].isupper()
        and is_styled(text)
        and _stands_apart(blocks, index)
    ]
    flush = [index for index in titles if not blocks[index].text[0].isspace()]
    titles = flush if len(flush) > 2 else titles
    starts = [
        index
        for index, following in _over_story(blocks, titles)
        if words_before[following] - words_before[index] >= _SHORTEST_TITLED_CHAPTER
    ]
    return starts if len(starts) > 2 and reach(starts, words_before) >= 0.6 else []
