"""Direct speech: in quotation marks, which are straight here, after a dash or a play's heading, or as a message."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from castlist.doc.spans import Span, Spans
from castlist.english.words import any_of, word_set

_OPENER = r"{mark}(?<![^\s(\[—].)(?:(?=\S)|(?<=\n.))"
_DOUBLE = re.compile(rf"""(?P<opens>{_OPENER.format(mark='"')})|"(?<! .)(?!\w)""")
_SINGLE = re.compile(rf"""(?P<opens>{_OPENER.format(mark="'")}(?!{any_of("elisions")}\b))|'(?<! .)(?!\w)""")
_DASH = re.compile("— ?|- ")
_VERB = any_of("speech_verbs")
_NAME = r"(?:(?:Mrs?|Dr)\. )?[A-Z]\w+(?: [A-Z]\w+){0,2}"
_SAID = rf"(?:{_VERB} (?:{_NAME}|\w+)|(?:s?he|I|{_NAME}) {_VERB})"
_TAG = re.compile(rf"(?<=[,?!]) {_SAID}\b.{{0,200}}?(?:(?<!Mr)(?<!Mrs)(?<!Dr)\.|,|$)")
_HEADING = re.compile(r"[A-Z][A-Z.' -]{1,30}?[A-Z](?:(?<!MR)(?<!MRS)(?<!DR)[.:] |\.? (?=\[))")
_SPOKEN = re.compile(r"\[[^\]]*\]?[.,]?|([^\[\s](?:[^\[]*[^\[\s])?)")
_MESSAGE = re.compile(r"(?P<sender>[^\W\d_a-z][\w.'-]{0,20}(?: [^\W\d_a-z][\w.'-]{0,20}){0,2}): (?=[^\"'])")
_LONGEST_MESSAGE = 600

Finder = Callable[[str, int, int], Iterator[tuple[int, int]]]


def find_quotations(text: str, paragraphs: Spans, books: Sequence[Span]) -> Spans:
    """The outermost stretches of speech, in whichever way each book of a series mostly sets it."""
    finders = [_convention(text, book) for book in books]
    homes = Spans.over(books).locate(paragraphs.starts).tolist()
    messages = _messages(text, paragraphs)
    return Spans.of(
        span
        for (start, end), home in zip(paragraphs, homes, strict=True)
        for span in (
            [(messages[start], end)]
            if start in messages and finders[home] is not _after_heading
            else finders[home](text, start, end)
        )
        if span[0] < span[1]
    )


def _messages(text: str, paragraphs: Spans) -> dict[int, int]:
    """Where the words start in each "Name: words", by its paragraph's start. One that stands alone is not a message."""
    found = {
        index: match
        for index, (start, end) in enumerate(paragraphs)
        if end - start < _LONGEST_MESSAGE
        and (match := _MESSAGE.match(text, start, end))
        and match["sender"].split()[0].lower().replace(".", "") not in word_set("not_senders")
    }
    sent = Counter(match["sender"] for match in found.values())
    return {
        match.start(): match.end()
        for index, match in found.items()
        if sent[match["sender"]] > 1 or any(index + step in found for step in (-2, -1, 1, 2))
    }


def _convention(text: str, book: Span) -> Finder:
    openings: dict[Finder, str] = {
        partial(_in_marks, marks=_DOUBLE): _OPENER.format(mark='"') + "[A-Z]",
        partial(_in_marks, marks=_SINGLE): _OPENER.format(mark="'") + "[A-Z]",
        _after_dash: r"\n(?:— ?|- )[A-Z]",
        _after_heading: rf"\n{_HEADING.pattern}",
    }
    return max(openings, key=lambda finder: len(re.compile(openings[finder]).findall(text, book.start, book.end)))


def _after_dash(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Speech runs from the dash to a tag, and on from the end of the tag's sentence or clause."""
    if dash := _DASH.match(text, start, end):
        tag = _TAG.search(text, dash.end(), end)
        yield dash.end(), tag.start() if tag else end
        if tag and (
            tag[0].endswith(".") or not re.match(r" (?:\w+ing|and|with|as)\b", text[tag.end() : tag.end() + 20])
        ):
            yield min(tag.end() + 1, end), end


def _after_heading(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A play's speech, without its stage directions."""
    if heading := _HEADING.match(text, start, end):
        yield from (words.span(1) for words in _SPOKEN.finditer(text, heading.end(), end) if words[1])


def _in_marks(text: str, start: int, end: int, marks: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    opened: int | None = None
    # A single mark after a letter may be an apostrophe. It closes only if the next mark opens, or none follows.
    perhaps: int | None = None
    for mark in marks.finditer(text, start, end):
        at = mark.start()
        closes_dash = opened is not None and text[at - 1] == "—" and not text[at + 1].isalnum()
        if mark["opens"] and not closes_dash:
            if opened is not None and perhaps is not None:
                yield opened, perhaps
                opened = None
            opened, perhaps = at + 1 if opened is None else opened, None
        elif opened is not None and marks is _SINGLE and text[at - 1].isalnum():
            perhaps = at
        elif opened is not None:
            yield opened, at
            opened = perhaps = None
    if opened is not None:
        yield opened, perhaps or end  # With no closing mark, the speech runs on into the next paragraph.


def double_quoted(text: str, quotations: Spans) -> str:
    """The text with double marks around the quotations and single ones inside them."""
    pieces, at = [], 0
    for start, end in quotations:
        if text[start - 1] == "'":
            closing = '"' if text[end] == "'" else text[end]
            pieces += [text[at : start - 1], '"', text[start:end].replace('"', "'"), closing]
            at = end + 1
    return "".join([*pieces, text[at:]])
