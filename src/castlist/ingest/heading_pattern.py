"""Find the chapters by a pattern of the user's."""

import time
from collections.abc import Iterator, Sequence
from itertools import pairwise

from castlist.errors import CastlistError
from castlist.ingest.document import Block

_SHORTEST_CHAPTER = 15
_SECONDS, _SECONDS_A_BLOCK = 2.0, 0.0001  # of the processor's time; a sound pattern takes a hundredth of that


def matching_starts(blocks: Sequence[Block], pattern: str, words_before: Sequence[int]) -> list[int]:
    """The blocks whose first line the pattern matches, but for the lines of a table of contents."""
    starts = list(_matches(blocks, pattern))
    if not starts:
        raise CastlistError(f"no paragraph starts with the heading pattern {pattern!r}. Check it.")
    last_use = {blocks[index].text.strip(): index for index in starts}
    is_empty = [words_before[b] - words_before[a + 1] < _SHORTEST_CHAPTER for a, b in pairwise(starts)]
    listed = next((count for count, empty in enumerate(is_empty) if not empty), len(is_empty))
    contents = {i for i in starts[: listed + 1] if last_use[blocks[i].text.strip()] > i}
    return [index for index in starts if index not in contents] if len(contents) > 1 else starts


def _matches(blocks: Sequence[Block], pattern: str) -> Iterator[int]:
    """By the regex package, which takes Python's syntax, avoids most runaway backtracking and can be stopped."""
    import regex

    deadline = time.process_time() + _SECONDS + _SECONDS_A_BLOCK * len(blocks)
    try:
        compiled = regex.compile(pattern)
        for index, block in enumerate(blocks):
            if compiled.match(block.text.strip().partition("\n")[0], timeout=max(0.0, deadline - time.process_time())):
                yield index
    except regex.error as error:
        raise CastlistError(f"the heading pattern is not a regular expression: {error}. Mend it.") from error
    except TimeoutError as error:
        raise CastlistError(
            f"the heading pattern {pattern!r} takes too long to match. Write it without a repeat inside a repeat."
        ) from error
