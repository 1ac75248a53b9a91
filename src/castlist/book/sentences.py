"""Sentences and quotations inside paragraphs. The text has straight quotation marks."""

import re
from collections.abc import Iterator

from castlist.spans import Spans
from castlist.words import word_set

_SENTENCE_END = re.compile(r"""(?<![.!?])[.!?]++["')\]]*+(?= ["'(\[]*+(\w))""")
_LAST_WORD = re.compile(r"\b\w+$")
_LONGEST_ABBREVIATION = 8
_OPENS_AFTER = " \n([—"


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


def find_quotations(text: str, paragraphs: Spans) -> Spans:
    """The outermost quotations, in whichever mark the book mostly opens them with."""
    mark = max("\"'", key=lambda mark: len(re.findall(rf"{mark}(?<!\S.)[A-Z]", text)))
    marks = re.compile(mark)
    return Spans.of(span for start, end in paragraphs for span in _quotations(text, start, end, marks))


def _quotations(text: str, start: int, end: int, marks: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    opened: int | None = None
    for mark in marks.finditer(text, start, end):
        at = mark.start()
        before, after = text[at - 1] if at > start else " ", text[at + 1] if at + 1 < end else " "
        is_single = mark[0] == "'"
        if opened is None:
            if before in _OPENS_AFTER and after != " ":
                opened = at + 1
        # A single mark closes speech only after punctuation: after a letter it is an apostrophe.
        elif before != " " and not after.isalnum() and not (is_single and before.isalnum()):
            if at > opened:
                yield opened, at
            opened = None
    if opened is not None and opened < end:
        yield opened, end  # The speech runs on into the next paragraph.
