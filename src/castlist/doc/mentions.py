"""The one table of mentions: the words that mean a person."""

from dataclasses import dataclass
from typing import Literal

from castlist.doc.spans import Span

MentionKind = Literal["name", "pronoun", "role"]  # A role is a noun, such as "Mother" or "doctor".


@dataclass(frozen=True)
class Mention(Span):
    character: str
    kind: MentionKind = "name"
    confidence: float | None = None  # that it means this character; None for a name, which the cast's rules assign

    @property
    def weight(self) -> float:
        """How much evidence that rests on the mention is worth."""
        return 1.0 if self.confidence is None else self.confidence
