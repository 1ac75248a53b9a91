"""Which headings stand over front or back matter. A heading's words are not enough: a chapter may be "The Note"."""

from collections.abc import Sequence

from castlist.english.words import word_rows, word_set
from castlist.ingest.document import Block, word_count
from castlist.ingest.headings import heading_words, is_headed, parse_heading
from castlist.ingest.prose import has_dialogue, is_imprint, may_be_story

_SHORTEST_NOTICE = 5  # words
_LONGEST_BLURB = 200  # words, under "About Jane Roe"


def is_named_as_matter(block: Block) -> bool:
    return is_headed(block, "front_matter") or is_headed(block, "back_matter")


def is_firmly_named(block: Block) -> bool:
    """Whether the block has a name of front or back matter that stories seldom use."""
    return is_named_as_matter(block) and not is_doubtful(block)


def is_doubtful(block: Block) -> bool:
    """Whether stories use the heading too, as they do "The Note" and "Note to Self"."""
    name = heading_words(block).removeprefix("the ").partition(" to ")[0]
    return name in word_set("doubtful_headings")


def is_notice(block: Block) -> bool:
    """Whether the block is a publisher's notice that is set as a heading."""
    return bool(block.level) and block.words >= _SHORTEST_NOTICE and is_imprint(block) and not parse_heading(0, block)


def is_matter(heading: Block, body: Sequence[Block], *, in_doubt: bool = False) -> bool:
    """Whether a heading and all that stands under it are no part of the story.

    Dialogue always makes them story. `in_doubt`, or under a heading that stories use too, so does most other prose.
    """
    if is_named_as_matter(heading):
        return not (may_be_story(body) if in_doubt or is_doubtful(heading) else has_dialogue(body))
    if parse_heading(0, heading) or is_headed(heading, "unnumbered_chapters"):
        return False
    words = heading_words(heading)
    names_the_trade = not set(words.replace("'", " ").split()).isdisjoint(word_rows("book_talk")[0])
    may_be_blurb = words.startswith(("about ", "more from ")) and word_count(body) <= _LONGEST_BLURB
    if names_the_trade or may_be_blurb or is_notice(heading):
        return not may_be_story(body)
    return bool(body) and all(map(is_imprint, body)) and not has_dialogue(body)
