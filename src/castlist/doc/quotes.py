"""Direct speech."""

from dataclasses import dataclass
from typing import Literal

from castlist.doc.spans import Span


@dataclass(frozen=True)
class Quote(Span):
    speaker: str | None
    addressee: str | None = None
    # Whether the book names the speaker, or the conversation only implies one.
    basis: Literal["tag", "context", "correction"] | None = None
