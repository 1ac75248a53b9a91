"""What one block says if it is a heading: its kind of unit, its number and its title."""

import re
from dataclasses import dataclass

from castlist.english.words import any_of, word_rows, word_set
from castlist.ingest.document import Block
from castlist.ingest.typography import straighten, unwrap

LAST = -1  # the number of "Chapter the Last"
_LONGEST_HEADING = 70
_LONGEST_BARE_TITLE = 14

_NUMBER_WORDS = {word: int(value) for value, *words in word_rows("numbers") for word in words}
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_WORD = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))
_NUMBER = (
    r"(?:(?P<arabic>\d{1,4})(?:st|nd|rd|th)?"
    r"|(?P<roman>(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3}))(?<=[ivxlc])"
    rf"|(?P<spelled>(?:(?:one |a )?hundred (?:and )?)?(?:\w+ty[- ](?=\w))??(?:{_WORD})|last))(?![\w']|-\w)"
)
_UNIT = rf"(?P<unit>{any_of('chapter_words')}|{any_of('part_words')})"
_TAIL = r"(?P<gap>[\s.:,—–)\]-]*)(?P<title>.*)"
_UNIT_FIRST = re.compile(rf"{_UNIT}\.? ?(?:the )?{_NUMBER}{_TAIL}", re.I | re.S)
_NUMBER_FIRST = re.compile(rf"(?:the )?{_NUMBER} {_UNIT}\b{_TAIL}", re.I | re.S)
_BARE = re.compile(rf"{_NUMBER}{_TAIL}", re.I | re.S)
_UNNUMBERED = re.compile(rf"(?:{any_of('unnumbered_chapters')})\b", re.I)
_CONTINUED = re.compile(r"(?:chapter|book|part) [\w-]{1,20}\W{1,4}(?:cont|cont['’]d)\W{0,3}", re.I)
_ORNAMENT = " \t\n*#=~-—–[("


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
    text = straighten(block.text[:600]).lstrip(_ORNAMENT).rstrip("*#=~ ")
    match = _UNIT_FIRST.match(text) or _NUMBER_FIRST.match(text) or _BARE.match(text)
    if (
        match is None
        or is_continuation(block)
        or (not block.level and text[0].islower() and (match["title"] or " " not in text))
    ):
        return None
    unit, title = match.groupdict().get("unit"), match["title"]
    stands_alone = unit is not None and match.re is _UNIT_FIRST and "\n" in match["gap"]
    if block.words > _LONGEST_HEADING and not stands_alone:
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


def _is_title_after_number(match: re.Match[str], unit: str | None) -> bool:
    title, is_parted = match["title"], bool(match["gap"].strip(" ,"))
    is_named = unit is not None and match.re is _UNIT_FIRST
    if "," in match["gap"] or (title[0].islower() and not (is_named and is_parted and is_title_case(title))):
        return False
    if unit and is_named:
        return is_parted or unit.isupper() or looks_like_title(title)
    return (is_parted or bool(match["arabic"])) and looks_like_title(title)


def _value(numerals: str, number: str) -> int:
    if numerals == "arabic":
        return int(number)
    if numerals == "roman":
        digits = [_ROMAN_DIGITS[digit] for digit in number]
        return sum(-d if d < following else d for d, following in zip(digits, [*digits[1:], 0], strict=True))
    if number == "last":
        return LAST
    return sum(_NUMBER_WORDS.get(word, 0) for word in re.split("[- ]", re.sub("^one (?=h)", "", number)))


def looks_like_title(text: str) -> bool:
    """Whether the text is set as a title is: in capitals, or short and not punctuated as prose."""
    words = text.split()
    if not words or len(words) > _LONGEST_HEADING or not any(map(str.isalpha, text)):
        return False
    if text.isupper():
        return True
    if len(words) > _LONGEST_BARE_TITLE or words[0][0].islower():
        return False
    closing = straighten(text).rstrip()
    return closing[-1].isalnum() or (is_title_case(text) and len(words) > 1 and closing[-1] not in ',:"')


def is_title_case(text: str) -> bool:
    return all(not word[0].islower() or word in word_set("function_words") for word in text.split())


def is_headed(block: Block, word_list: str) -> bool:
    """Whether the block is a heading from the list, such as "Author's Preface" or "Epilogue: Spring"."""
    line = block.text.strip(_ORNAMENT).split("\n", 1)[0]
    if len(line) > 80 or not (block.level or line.isupper() or is_title_case(line)):
        return False
    line = re.split("[.:—\\]]", unwrap(straighten(line)).lower(), maxsplit=1)[0].strip()
    owned = re.sub(r"^(the )?\w+'s |^the | (to|by) .*", "", line)
    return not word_set(word_list).isdisjoint((line, owned))
