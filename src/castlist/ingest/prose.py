"""Signs by which story is told from what is said about a book."""

import math
import re
from collections.abc import Sequence

from castlist.english.words import any_of, word_set
from castlist.ingest.document import Block, word_count
from castlist.ingest.headings import is_title_case, looks_like_title
from castlist.ingest.typography import unwrap

_SHORTEST_PROSE = 12
_LONGEST_IMPRINT = 120
_LONGEST_SPEECH = 150
_LEAST_DIALOGUE = 0.1  # of the paragraphs
_LEAST_BOOK_TALK = 0.005  # of the words
_SENTENCE_END = re.compile(r"""[.!?]["'”’]?$""")
_SPEECH = re.compile(r"""["'“‘].*[,.!?]["'”’] \w""")
_TAGGED_SPEECH = re.compile(
    rf"""["'“‘].{{0,400}}?[,!?]["'”’]\s(?:[\w.]+\s){{0,3}}(?:say|ask|{any_of("speech_verbs")})\b""", re.S
)
_NUMBERED = re.compile(r"\W{0,2}(?:\d|(?:Page|p\.) \d)")
_WORD = re.compile("[a-z]+")
_IMPRINT_WORD = re.compile(rf"\b{any_of('imprint_words')}|©", re.I)
_NAME = re.compile(" (?:the )?[^a-z]")


def is_prose(block: Block) -> bool:
    opening = block.text.strip()[:200]
    if block.level or is_title_case(opening):
        return False
    return block.words >= _SHORTEST_PROSE or bool(_SPEECH.match(opening) or _SENTENCE_END.search(opening))


def is_title(block: Block) -> bool:
    """Whether the block is marked as a heading, or set as one."""
    return bool(block.level) or (looks_like_title(block.text) and not is_prose(block))


def ends_as_prose(block: Block) -> bool:
    return _SENTENCE_END.search(block.text.strip()[-2:]) is not None


def is_imprint(block: Block) -> bool:
    """Inside a sentence, "produced by" and its like count only before a name."""
    text = unwrap(block.text) if block.words <= _LONGEST_IMPRINT else ""
    return any(
        not word[0].endswith((" by", " in")) or word.start() < 3 or _NAME.match(text, word.end())
        for word in _IMPRINT_WORD.finditer(text)
    )


def has_dialogue(blocks: Sequence[Block], longest: float = _LONGEST_SPEECH) -> bool:
    """Paragraphs of over `longest` words do not count, since an essay's may open with a quotation too."""
    speeches = sum(block.words <= longest and bool(_TAGGED_SPEECH.match(block.text.lstrip())) for block in blocks)
    return speeches >= max(2, _LEAST_DIALOGUE * len(blocks))


def talks_about_books(blocks: Sequence[Block]) -> bool:
    words = [word for block in blocks for word in _WORD.findall(block.text.lower())]
    telling = sum(word in word_set("book_talk") for word in words)
    return telling > _LEAST_BOOK_TALK * len(words) or word_count(filter(is_imprint, blocks)) > len(words) / 2


def may_be_story(blocks: Sequence[Block]) -> bool:
    """Whether the blocks hold dialogue, or are mostly prose that is neither numbered notes nor about books."""
    prose = [block for block in blocks if is_prose(block) and not _NUMBERED.match(block.text.strip())]
    is_mostly_prose = word_count(prose) > word_count(blocks) / 2
    return has_dialogue(blocks, longest=math.inf) or (is_mostly_prose and not talks_about_books(blocks))
