"""A pair in one chapter. The span is the passage that shows it best."""

from dataclasses import dataclass

from castlist.spans import Span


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
