"""Direct speech, and who tells the story."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from castlist.doc.spans import Span

QuoteKind = Literal["speech", "thought", "letter", "message"]
QUOTE_KINDS: tuple[QuoteKind, ...] = get_args(QuoteKind)


@dataclass(frozen=True)
class Quote(Span):
    speaker: str | None  # of a letter or a message, its writer
    addressee: str | None = None  # the likeliest
    # Whether the book names the speaker, or the conversation only implies one.
    basis: Literal["tag", "context", "correction"] | None = None
    confidence: float | None = None  # that the speaker is right; None where there is none
    kind: QuoteKind | None = None  # None in results from before kinds were read
    addressees: Mapping[str, float] = field(default_factory=dict, hash=False)  # each one's probability


@dataclass(frozen=True)
class Narration(Span):
    """A stretch in which "I" is one character."""

    character: str
    confidence: float
