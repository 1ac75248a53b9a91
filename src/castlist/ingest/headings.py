"""What one block says if it is a heading: its kind of unit, its number and its title."""

import re
from dataclasses import dataclass
from functools import lru_cache

from castlist.english.words import any_of, word_rows, word_set
from castlist.ingest.document import Block
from castlist.ingest.typography import straighten, unwrap

NEXT = -1  # the number of "Chapter the Last" and "Chapter TK": one more than the last
LONGEST_HEADING = 70
_LONGEST_BARE_TITLE = 14
_LONGEST_FIRST_LINE = 300  # characters, with any ornaments

_NUMBER_WORDS = {word: int(value) for value, *words in word_rows("numbers") for word in words}
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_WORD = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))
_NUMBER = (
    r"(?:(?P<arabic>\d{1,4})(?:st|nd|rd|th|(?<=\d)[a-d]|\.\d)?"
    r"|(?P<roman>(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3}))(?<=[ivxlc])"
    rf"|(?P<spelled>(?:(?:one |a )?hundred (?:and )?)?(?:\w+ty[- ](?=\w))??(?:{_WORD})|last))(?![\w']|-\w)"
)
_UNIT = rf"(?P<unit>{any_of('chapter_words')}|{any_of('part_words')})"
_TAIL = r"(?P<gap>[\s.:,—–)\]-]*)(?P<title>.*)"
# "Book 2, Chapter 1" is a chapter's heading.
_ITS_PART = rf"(?:(?:chapter\. )?{any_of('part_words')} [\w-]{{1,20}}[ .,:—-]{{1,3}}(?=chapter ))?"
_UNIT_FIRST = re.compile(rf"{_ITS_PART}{_UNIT}\.? ?(?:the )?{_NUMBER}{_TAIL}", re.I | re.S)
_NUMBER_FIRST = re.compile(rf"(?:the )?{_NUMBER} {_UNIT}\b{_TAIL}", re.I | re.S)
_BARE = re.compile(rf"{_NUMBER}{_TAIL}", re.I | re.S)
_DRAFT = re.compile(rf"chapter \[?{any_of('draft_numbers')}\]?(?: ?[.:—-] ?(?P<title>.{{0,80}}))?", re.I | re.S)
_PART = re.compile(rf"(?:^|(?<=, ))(?:{any_of('part_words')}\.? (?:the )?[\w-]+|\w+ {any_of('part_words')}\b)", re.I)
_UNNUMBERED = re.compile(rf"(?:{any_of('unnumbered_chapters')})\b", re.I)
_CONTINUED = re.compile(r"(?:chapter|book|part) [\w-]{1,20}\W{1,4}(?:cont|cont['’]d)\W{0,3}", re.I)
_LABEL = re.compile(r"[A-Za-z][a-z'’]+(?: [a-z]+){0,2}:?")  # "Author's note", "epilogue"
_ORNAMENT = " \t\n*#=~•§-—–[("


@dataclass(frozen=True)
class Heading:
    index: int  # of its block
    style: str  # the word for the unit, or for a bare number its numerals and whether it has a title
    number: int
    has_title: bool

    @property
    def is_part(self) -> bool:
        return self.style in word_set("part_words")

    @property
    def is_chapter(self) -> bool:
        """Whether it says so itself."""
        return self.style in ("chapter", "chap")


def parse_heading(index: int, block: Block) -> Heading | None:
    text = straighten(block.text[:600]).lstrip(_ORNAMENT).rstrip("*#=~• ")
    match = _UNIT_FIRST.match(text) or _NUMBER_FIRST.match(text) or _BARE.match(text)
    if match is None and (draft := _DRAFT.fullmatch(block.text.strip())):
        return Heading(index, "chapter", NEXT, bool(draft["title"]))
    if (
        match is None
        or is_continuation(block)
        or (not block.level and text[0].islower() and not _is_lower_case_heading(match))
    ):
        return None
    unit, title = match.groupdict().get("unit"), match["title"]
    stands_alone = unit is not None and match.re is _UNIT_FIRST and "\n" in match["gap"]
    if block.words > LONGEST_HEADING and not stands_alone:
        return None
    if title and not (block.level or stands_alone or _is_title_after_number(match, unit)):
        return None
    numerals = next(kind for kind in ("arabic", "roman", "spelled") if match[kind])
    style = unit.lower() if unit else numerals + (" titled" if title else "")
    return Heading(index, style, _value(numerals, match[numerals].lower()), bool(title))


def numbering_of(title: str) -> str | None:
    """The heading without its own title: "Stave Two", "Prologue", or "Chapter 4" for "4. The Ford"."""
    text = straighten(title).lstrip(_ORNAMENT)
    if match := _UNIT_FIRST.match(text) or _NUMBER_FIRST.match(text):
        return text[: match.start("gap")]
    if (match := _BARE.match(text)) and (match["gap"].strip() or not match["title"] or match["arabic"]):
        return f"Chapter {text[: match.start('gap')]}"
    match = _UNNUMBERED.match(text)
    return match[0] if match else None


def is_continuation(block: Block) -> bool:
    """Whether the block only says that a chapter goes on, as "Chapter 9 (cont.)" does."""
    return _CONTINUED.fullmatch(block.text) is not None


def part_numbering(part: str) -> str | None:
    """The parts without their own titles: "Volume I, Book 2" for "Volume I, Book 2: The Mill"."""
    return ", ".join(each for each in _PART.findall(part) if numbering_of(each)) or numbering_of(part)


def _is_lower_case_heading(match: re.Match[str]) -> bool:
    """Such as "chapter two" and "chapter 2: the ford", but not a sentence that starts so."""
    title = match["title"].strip()
    if not title:
        return " " in match.string
    is_chapter = match.re is _UNIT_FIRST and match["unit"].lower() == "chapter"
    is_short = len(title.split()) <= _LONGEST_BARE_TITLE and "\n" not in title
    is_parted = bool(match["gap"].strip(" ,")) or "\n" in match["gap"]
    return (
        is_chapter and is_short and (title[-1] not in ".,;" if is_parted else title[-1].isalnum() and len(title) < 40)
    )


def _is_title_after_number(match: re.Match[str], unit: str | None) -> bool:
    title, is_parted = match["title"], bool(match["gap"].strip(" ,"))
    is_named = unit is not None and match.re is _UNIT_FIRST
    if is_named and "," not in match["gap"] and _is_lower_case_heading(match):
        return True
    if "," in match["gap"] or (title[0].islower() and not (is_named and is_parted and is_title_case(title))):
        return False
    if unit and is_named:
        return is_parted or unit.isupper() or looks_like_title(title)
    if unit and is_parted and not any(map(str.isalpha, title)):  # "First Epilogue: 1813"
        return True
    return (is_parted or bool(match["arabic"])) and looks_like_title(title)


def _value(numerals: str, number: str) -> int:
    if numerals == "arabic":
        return int(number)
    if numerals == "roman":
        digits = [_ROMAN_DIGITS[digit] for digit in number]
        return sum(-d if d < following else d for d, following in zip(digits, [*digits[1:], 0], strict=True))
    if number == "last":
        return NEXT
    return sum(_NUMBER_WORDS.get(word, 0) for word in re.split("[- ]", re.sub("^one (?=h)", "", number)))


def looks_like_title(text: str) -> bool:
    """Whether the text is set as a title is: in capitals, or short and not punctuated as prose."""
    words = text.split()
    if not words or len(words) > LONGEST_HEADING or not any(map(str.isalpha, text)):
        return False
    if text.isupper():
        return True
    if len(words) > _LONGEST_BARE_TITLE or words[0][0].islower():
        return False
    closing = straighten(text).rstrip()
    return closing[-1].isalnum() or (is_title_case(text) and len(words) > 1 and closing[-1] not in ',:"')


def is_title_case(text: str) -> bool:
    return word_set("function_words").issuperset(word for word in text.split() if word[0].islower())


@lru_cache(maxsize=1)  # A block is asked about several lists in a row.
def heading_words(block: Block) -> str:
    """A heading's first line up to any subtitle, in lower case. Nothing, if the block is not set as a heading."""
    line = block.text[:_LONGEST_FIRST_LINE].strip(_ORNAMENT).partition("\n")[0]
    if len(line) > 80 or not (block.level or line.isupper() or is_title_case(line) or _LABEL.fullmatch(line)):
        return ""
    return re.split("[.:—\\]]", unwrap(straighten(line)).lower(), maxsplit=1)[0].strip()


def is_prologue(block: Block) -> bool:
    """Whether the block heads an unnumbered chapter of the kind that comes first, as a prelude does too."""
    return is_headed(block, "unnumbered_chapters") and heading_words(block).removeprefix("the ").startswith("pr")


def is_headed(block: Block, word_list: str) -> bool:
    """Whether the block is a heading from the list, such as "Author's Preface" or "Epilogue: Spring"."""
    if not (line := heading_words(block)):
        return False
    owned = re.sub(r"^(the )?\w+'s |^the | (to|by) .*", "", line)
    return not word_set(word_list).isdisjoint((line, owned, "".join(line.partition(" by ")[:2]).strip()))
