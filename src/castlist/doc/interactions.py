"""What passes between two characters. A row for a chapter has the span of the passage that shows it best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from castlist.doc.spans import Span


class Contact(NamedTuple):
    start: int
    end: int
    weight: float


Contacts = Mapping[tuple[str, str], Sequence[Contact]]


@dataclass(frozen=True)
class Interaction(Span):
    a: str
    b: str
    chapter: int
    strength: float  # about the number of speeches that pass between the two


@dataclass(frozen=True)
class Tone(Span):
    a: str
    b: str
    chapter: int
    tone: float  # from -1, hostile, to 1, warm; 0 is the book's usual
    words: int  # the warm and hostile words on which it rests
