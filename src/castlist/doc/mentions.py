"""The words that mean a person."""

from dataclasses import dataclass
from typing import Literal

from castlist.doc.spans import Span


@dataclass(frozen=True)
class Mention(Span):
    character: str
    kind: Literal["name", "pronoun", "role"] = "name"
