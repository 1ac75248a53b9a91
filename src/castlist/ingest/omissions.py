"""Record what was left out of a book, and say it in a line."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from castlist.doc.omissions import Omission, Reason
from castlist.ingest.document import Block, word_count

_OPENING_WORDS, _OPENING_LENGTH = 8, 80
_ROUTINE = (Reason.FRONT_MATTER, Reason.LICENCE, Reason.HEADING, Reason.NAVIGATION)


def list_omissions(
    blocks: Sequence[Block], offsets: Mapping[Block, int], reasons: Mapping[Block, Reason], book: int, end: int
) -> Iterator[Omission]:
    """One for each run of `blocks` that have no offset in the text and share a reason. The book ends at `end`."""
    left_out = []
    place = end
    for block in reversed(blocks):
        if block in offsets:
            place = min(place, offsets[block])
        else:
            left_out.append((place, block.omitted or reasons.get(block, Reason.FRONT_MATTER), block))
    for (start, reason), rows in groupby(reversed(left_out), key=lambda row: row[:2]):
        run = [block for _, _, block in rows]
        words = [word for block in run[:_OPENING_WORDS] for word in block.text.split()]
        yield Omission(book, reason, word_count(run), start, " ".join(words[:_OPENING_WORDS])[:_OPENING_LENGTH])


def notable_words(omissions: Sequence[Omission]) -> Counter[Reason]:
    """How many words were left out for each reason, but for front matter and the like, which every book has."""
    words = Counter[Reason]()
    for each in omissions:
        if each.reason not in _ROUTINE:
            words[each.reason] += each.words
    return words


def omissions_line(omissions: Sequence[Omission]) -> str | None:
    """What was left out, if that is more than front matter."""
    counts = [
        f"{reason} ({words:,} word{'s' * (words != 1)})" for reason, words in notable_words(omissions).most_common()
    ]
    return f"Left out as not story: {', '.join(counts)}" if counts else None
