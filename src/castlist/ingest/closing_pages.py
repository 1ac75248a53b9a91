"""Last pages that their headings do not explain: a writer's "Thanks", and a chapter that is called "Dedication"."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from castlist.english.words import any_of, word_set
from castlist.ingest.document import Block, word_count
from castlist.ingest.front_matter import title_page
from castlist.ingest.headings import heading_words, is_headed, parse_heading
from castlist.ingest.matter import is_matter, is_named_as_matter
from castlist.ingest.prose import has_dialogue, is_prose, is_title, may_be_story

_OWN_BOOK = re.compile(rf"\b{any_of('own_book_talk')}\b")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")  # inside a sentence, where a capital tells
_LONGEST_CLOSING = 2000  # words
_SHORTEST_CHAPTER = 40
_FEWEST_MENTIONS = 3


def closing_start(blocks: Sequence[Block], author: str | None) -> int:
    """The first of the last pages on which the writer speaks or is spoken of, or else the number of blocks."""
    author = author or title_page(blocks)[1]
    start = end = len(blocks)
    words = 0
    for index in range(len(blocks) - 2, len(blocks) // 2, -1):
        heading, body = blocks[index], blocks[index + 1 : end]
        words += blocks[index + 1].words
        if words > _LONGEST_CLOSING or parse_heading(0, heading):
            break
        if _is_writers_page(heading, body, author) and not parse_heading(0, blocks[index - 1]):
            start = end = index
        elif is_named_as_matter(heading) and is_matter(heading, body, in_doubt=True):
            end = index
        elif is_title(heading) and any(map(is_prose, body[:1])):
            break
    return start


def _is_writers_page(heading: Block, body: Sequence[Block], author: str | None) -> bool:
    name = heading_words(heading).rstrip(",!")
    is_about_author = author is not None and name == heading_words(Block(f"About {author}", level=1))
    if not (is_about_author or name in word_set("closing_pages") or name.startswith("about ")) or has_dialogue(body):
        return False
    text = " ".join(word for block in body for word in block.text.lower().split())
    return is_about_author or _OWN_BOOK.search(text) is not None


def misnamed_last_chapter(blocks: Sequence[Block], earliest: int) -> int | None:
    """A title such as "Dedication" after the other chapters, under which the story goes on with its own people."""
    titles = (index for index in range(earliest, len(blocks)) if is_headed(blocks[index], "short_front_matter"))
    index = next(titles, None)
    if index is None or is_headed(blocks[index], "back_matter"):
        return None
    body = list(takewhile(lambda block: not is_named_as_matter(block), blocks[index + 1 :]))
    if word_count(body) < _SHORTEST_CHAPTER or body[0].text.lstrip().lower().startswith(("to ", "for ")):
        return None
    mentions = Counter(name for block in blocks[:index] for name in _NAME.findall(block.text))
    words = (word for block in body for word in re.findall(r"\w+", block.text))
    has_cast = any(mentions[word] >= _FEWEST_MENTIONS for word in words)
    return index if has_cast and may_be_story(body) else None
