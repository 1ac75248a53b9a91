"""Check the answers to a sheet, and turn them into an entry of labels/reader/stretches."""

import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from castlist import CastlistError
from castlist.english.pronouns import PRONOUN_GENDERS
from castlist.training.reader.labels import LABEL, parse_label
from evaluation.labelling.sheets import Mark, Role, Sheet

_GENDERS = {gender[0]: gender for gender in ("female", "male", "nonbinary", "unknown")}
_PERSON = re.compile(rf"(?P<letter>[A-Z])\s+(?P<gender>[{''.join(_GENDERS)}])\s*=(?P<names>.*)")
_ITEM = re.compile(rf"(?P<number>\d+)(?P<label>{LABEL.pattern})")
_UNDECIDED, _UNDECIDED_QUOTATION = "?", "?>?"
_LINE_WIDTH = 117  # leaves room for the closing marks


@dataclass(frozen=True)
class _Person:
    gender: str
    names: list[str]


@dataclass
class _Answers:
    people: dict[str, _Person] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)  # of their form

    def add_person(self, line: str) -> None:
        match = _PERSON.fullmatch(line)
        if match is None:
            self.faults.append(f"{line!r} is not a person, such as 'A f = Ruth Hale | Ruth'")
            return
        letter = match["letter"]
        names = [name.strip() for name in match["names"].split("|") if name.strip()]
        if not names:
            self.faults.append(f"{letter} has no name")
        if letter in self.people:
            self.faults.append(f"{letter} is listed twice")
        self.people[letter] = _Person(_GENDERS[match["gender"]], names)

    def add_item(self, item: str) -> None:
        match = _ITEM.fullmatch(item)
        if match is None:
            self.faults.append(f"{item!r} is not a number with a label")
            return
        number = int(match["number"])
        if number in self.labels:
            self.faults.append(f"{number} is answered twice")
        self.labels[number] = match["label"]


def entry(sheet: Sheet, source: str) -> str:
    """The answers as a `[[stretches]]` table. Raises `CastlistError`, with a line for each fault."""
    answers = _parsed(source)
    faults = [*answers.faults, *_faults(sheet, answers)]
    if faults:
        raise CastlistError("\n".join(["The answers have faults.", *faults]))
    letters = sheet.letters
    first = letters.index_of(sheet.start)
    items = " ".join(f"{letters.index_of(offset) - first}:{label}" for offset, label in _placed(sheet, answers))
    people = [
        f'people.{letter} = {{ gender = "{person.gender}", names = {json.dumps(person.names, ensure_ascii=False)} }}'
        for letter, person in sorted(answers.people.items())
    ]
    lines = [
        "[[stretches]]",
        f'key = "{letters.key_at(sheet.start)}"',
        f"letters = {letters.index_of(sheet.end) - first}",
        *(people or ["people = {}"]),
        f'labels = """\n{textwrap.fill(items, _LINE_WIDTH, break_on_hyphens=False)}"""',
    ]
    return "\n".join(lines)


def _parsed(source: str) -> _Answers:
    answers = _Answers()
    for line in source.splitlines():
        if "=" in line:
            answers.add_person(line.strip())
        else:
            for item in line.split():
                answers.add_item(item)
    return answers


def _faults(sheet: Sheet, answers: _Answers) -> Iterator[str]:
    yield from (f"{number} is not on the sheet" for number in answers.labels if number not in sheet.marks)
    for number, mark in sheet.marks.items():
        if number in answers.labels:
            yield from (f"{number}: {fault}" for fault in _faults_of_label(answers.labels[number], mark, answers))
        elif mark.role is not Role.LATER_QUOTATION:
            yield f"{number} is missing"


def _faults_of_label(written: str, mark: Mark, answers: _Answers) -> Iterator[str]:
    label = parse_label(written)
    named = dict.fromkeys(filter(str.isupper, written))
    yield from (f"{letter} is not listed" for letter in named if letter not in answers.people)
    if mark.role is not Role.WORD:
        if not label.is_quotation and written != _UNDECIDED:
            yield "it is a quotation, so give its addressee after '>'"
    elif label.is_quotation or "/" in written:
        yield f"it is the word {mark.word!r}, not a quotation"
    elif label.who is not None and label.who in answers.people:
        gender, meant = answers.people[label.who].gender, PRONOUN_GENDERS.get(mark.word.lower())
        if meant and gender in PRONOUN_GENDERS.values() and gender != meant:
            yield f"it is {mark.word!r}, but {label.who} is {gender}"


def _placed(sheet: Sheet, answers: _Answers) -> Iterator[tuple[int, str]]:
    """Each label after its offset. A later quotation without an answer takes that of the one before it."""
    spoken = _UNDECIDED
    for number, mark in sheet.marks.items():
        if mark.role is not Role.WORD:
            spoken = answers.labels.get(number, spoken)
            yield mark.offset, _UNDECIDED_QUOTATION if spoken == _UNDECIDED else spoken
        elif answers.labels[number] != _UNDECIDED:
            yield mark.offset, answers.labels[number]
