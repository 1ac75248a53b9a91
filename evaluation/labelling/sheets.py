"""A stretch of a book with numbered marks, from which the reader's training labels are made."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from castlist import CastlistError
from castlist.doc.book import Book
from castlist.doc.spans import Span
from castlist.english.pronouns import FORMS, PRONOUN_GENDERS, Case
from castlist.english.words import word_set
from castlist.training.letters import Letters
from castlist.training.reader.labels import NARRATOR
from evaluation.labelling.excerpts import likely_names

_LENGTH, _LEAD_IN, _LEAD_OUT = 7000, 1500, 350
_NAMES_SHOWN = 18
_MOST_NARRATOR_MARKS = 5
_PRONOUNS = {
    FORMS[gender][case] for gender in PRONOUN_GENDERS.values() for case in (Case.SUBJECT, Case.OBJECT, Case.DETERMINER)
}
_WORD = re.compile(r"\w+")
_RUNS_ON = re.compile(r"-\w|'am| [A-Z][a-z]")  # as in "man-servant", "ma'am" and "Aunt Ruth"
_DETERMINER_REACH = 2  # words, so that an adjective may stand between


class Role(Enum):
    """What a mark is on. The value is how the sheet shows its number."""

    FIRST_QUOTATION = "[{}]"
    LATER_QUOTATION = "[+{}]"
    WORD = "#{}"


@dataclass(frozen=True)
class Mark:
    offset: int
    role: Role
    word: str = ""


@dataclass(frozen=True)
class Sheet(Span):
    book: Book
    letters: Letters
    marks: dict[int, Mark]  # by number, in the order of the text


def sheet_at(book: Book, share: float) -> Sheet:
    """Whole paragraphs from that share of the book on. The same book and share always give the same sheet."""
    paragraphs = [Span(start, end) for start, end in book.paragraphs]
    anchor = min(int(share * len(book.plain)), paragraphs[-1].start)
    start = next(paragraph.start for paragraph in paragraphs if paragraph.end > anchor)
    chosen = [paragraph for paragraph in paragraphs if start <= paragraph.start < start + _LENGTH]
    end = chosen[-1].end

    letters = Letters(book.plain)
    key, first = letters.key_at(start), letters.index_of(start)
    if letters.index_of(end) == first or letters.letters.find(key) != first:
        raise CastlistError("This stretch could not be found again by its first letters. Try another --at.")

    quotations = [mark for paragraph in chosen for mark in _quotation_marks(book, paragraph, letters)]
    words = [mark for paragraph in chosen for mark in _word_marks(book, paragraph)]
    narrator = [mark for mark in words if mark.word == NARRATOR]
    marks = quotations + [mark for mark in words if mark.word != NARRATOR]
    marks += random.Random(start).sample(narrator, min(_MOST_NARRATOR_MARKS, len(narrator)))
    marks.sort(key=lambda mark: mark.offset)  # It is stable, so a quotation stays before its first word.
    return Sheet(start, end, book, letters, dict(enumerate(marks, 1)))


def _quotation_marks(book: Book, paragraph: Span, letters: Letters) -> Iterator[Mark]:
    role = Role.FIRST_QUOTATION
    low, high = book.quotations.starts.searchsorted([paragraph.start, paragraph.end])
    for index in range(low, high):
        quotation = book.quotations[index]
        if letters.index_of(quotation.start) < letters.index_of(quotation.end):  # A label needs a letter to stand at.
            yield Mark(quotation.start, role)
            role = Role.LATER_QUOTATION


def _word_marks(book: Book, paragraph: Span) -> Iterator[Mark]:
    before: list[str] = []
    for match in _WORD.finditer(book.plain, paragraph.start, paragraph.end):
        word = match[0].lower()
        if word in _PRONOUNS or _is_narrator(book, match) or _is_person_noun(match, before[-_DETERMINER_REACH:]):
            yield Mark(match.start(), Role.WORD, match[0])
        before.append(word)


def _is_narrator(book: Book, word: re.Match[str]) -> bool:
    if word[0] != NARRATOR or book.plain.startswith(".", word.end()):  # "I." is a numeral or an initial.
        return False
    return bool(book.quotations.locate(word.start()) < 0)


def _is_person_noun(word: re.Match[str], before: list[str]) -> bool:
    if word.string.endswith("-", 0, word.start()) or _RUNS_ON.match(word.string, word.end()):
        return False
    noun = word[0].lower()
    is_determined = any(each in word_set("determiners") for each in before)
    return noun in word_set("kin_nouns") or (is_determined and noun in word_set("person_nouns"))


def printed(sheet: Sheet) -> str:
    """What the labeller reads: the book's commonest names, a lead-in, the numbered stretch and what follows."""
    text = sheet.book.plain
    pieces, done = [], sheet.start
    for number, mark in sheet.marks.items():
        cut = mark.offset + len(mark.word)
        if mark.role is not Role.WORD and text.endswith('"', done, cut):
            cut -= 1
        pieces += [text[done:cut], mark.role.value.format(number)]
        done = cut
    names = ", ".join(name for name, _ in likely_names(text)[:_NAMES_SHOWN])
    parts = [
        f"{sheet.book.title}, at {100 * sheet.start // len(text)}%",
        f"Most named in the book: {names}",
        "--- lead-in",
        text[max(0, sheet.start - _LEAD_IN) : sheet.start],
        "--- label from here",
        "".join(pieces) + text[done : sheet.end],
        "--- after",
        text[sheet.end : sheet.end + _LEAD_OUT],
    ]
    return "\n".join(line for part in parts for line in part.splitlines() if line)
