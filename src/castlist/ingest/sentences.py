"""Sentences inside paragraphs. The text has straight quotation marks."""

import re
from collections.abc import Iterator

from castlist.doc.spans import Spans
from castlist.english.words import word_set

_SENTENCE_END = re.compile(r"""(?<![.!?])[.!?]++["')\]]*+(?= ["'(\[]*+(\w))""")
_LAST_WORD = re.compile(r"\b\w+$")
_LONGEST_ABBREVIATION = 8


def find_sentences(text: str, paragraphs: Spans) -> Spans:
    return Spans.of(span for start, end in paragraphs for span in _sentences(text, start, end))


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for stop in _SENTENCE_END.finditer(text, start, end):
        if stop[1].islower() or (stop[0] == "." and _abbreviates(text, stop.start())):
            continue
        yield start, stop.end()
        start = stop.end() + 1
    yield start, end


def _abbreviates(text: str, stop: int) -> bool:
    word = _LAST_WORD.search(text, max(0, stop - _LONGEST_ABBREVIATION), stop)
    if word is None:
        return False
    is_initial = len(word[0]) == 1 and word[0].isupper() and word[0] != "I"
    return is_initial or word[0].lower() in word_set("abbreviations")
