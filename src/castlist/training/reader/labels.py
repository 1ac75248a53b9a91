"""Labelled stretches of books: who speaks, to whom, and who each pronoun is. labels/README.md has the form."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from castlist.doc.quotes import QUOTE_KINDS, QuoteKind
from castlist.doc.spans import Span
from castlist.errors import CastlistError
from castlist.training.letters import Letters

NARRATOR = "I"  # among a person's names
NOBODY = "-"
LABEL = re.compile(r"(?P<who>[A-Z?x-])(?:>(?P<addressees>[A-Z]+|[?-]))?(?:/(?P<kind>[tlm]))?")
_KINDS = {kind[0]: kind for kind in QUOTE_KINDS}

Narrators = Sequence[tuple[int, Sequence[str]]]  # where each starts, and their names; none for the third person


@dataclass(frozen=True)
class Label:
    who: str | None  # a key of the stretch's people, or NOBODY; None where it is not known
    is_quotation: bool = False
    addressees: tuple[str, ...] | None = None  # None where they are not known
    kind: QuoteKind | None = None  # None for quotation marks around what is no utterance


@dataclass(frozen=True)
class Stretch(Span):
    people: Mapping[str, Sequence[str]]  # each one's names, the least ambiguous first
    labels: Sequence[tuple[int, Label]]  # at a word's or a quotation's first letter
    is_partial: bool = False  # whether many labels are for words that are not sites


def parse_label(written: str) -> Label:
    """ "A" is a word for A, "A>BC/l" a letter from A to B and C, and "x" no utterance."""
    if (match := LABEL.fullmatch(written)) is None:
        raise ValueError(f"{written!r} is not a label")
    if match["who"] == "x":
        return Label(None, is_quotation=True)
    who, to = None if match["who"] == "?" else match["who"], match["addressees"]
    if to is None:
        return Label(who)
    return Label(who, True, None if to == "?" else tuple(to.strip(NOBODY)), _KINDS[match["kind"] or "s"])


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, cause: Exception) -> CastlistError:
    return CastlistError(f"Cannot read the labels in {path}: {cause}. See labels/README.md for their form.")


def read_stretches(book: str, labels: Mapping[str, Any], letters: Letters) -> Iterator[Stretch]:
    """Those of one book's file that are found in its letters."""
    try:
        for row in labels.get("stretches", ()):
            first = letters.letters.find(row["key"])
            if first >= 0 and first + row["letters"] <= len(letters.letters):
                offsets = letters.offsets[first : first + row["letters"]]
                places = (item.split(":") for item in row["labels"].split())
                placed = [(int(offsets[int(letter)]), parse_label(label)) for letter, label in places]
                people = {key: person["names"] for key, person in row["people"].items()}
                yield Stretch(int(offsets[0]), int(offsets[-1]) + 1, people, placed)
    except (KeyError, ValueError, IndexError, TypeError) as error:
        raise unreadable(Path("stretches", f"{book}.toml"), error) from error


def place_narrators(rows: Sequence[Mapping[str, Any]], letters: Letters) -> Narrators:
    """It is empty unless all are found."""
    starts = [letters.offset_of(row["key"]) if "key" in row else 0 for row in rows]
    placed = [(start, row["names"]) for start, row in zip(starts, rows, strict=True) if start is not None]
    return placed if len(placed) == len(rows) else []
