"""A person while the cast is being worked out."""

from dataclasses import dataclass, field

from castlist.doc.spans import Span
from castlist.people.identity.aliases import Alias, count


@dataclass(eq=False)
class Draft:
    """The names that are theirs alone, and their share of the names that several bear."""

    aliases: list[Alias] = field(default_factory=list)
    settled: list[tuple[str, Span]] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)
    doubtful: set[str] = field(default_factory=set)
    likely: str | None = None  # who this may be, though kept apart
    story: int | None = None
    corrected: dict[str, str] = field(default_factory=dict)  # a reader's "name" and "gender", and that they are "kept"

    def add(self, alias: Alias, reason: str, *, is_doubtful: bool = False) -> None:
        self.aliases.append(alias)
        self.reasons[alias.written] = reason
        if is_doubtful:
            self.doubtful.add(alias.written)

    def absorb(self, other: "Draft", reason: str, *, is_doubtful: bool) -> None:
        """Take all the other's names. The reason goes with the commonest of them."""
        self.aliases += other.aliases
        self.settled += other.settled
        self.reasons = other.reasons | self.reasons | {other.usual.written: reason}
        if self.likely:  # The story or the reader has now had a say.
            self.doubtful.discard(self.aliases[0].written)
            self.likely = None
        self.corrected = other.corrected | self.corrected
        self.doubtful = (self.doubtful | (set() if other.likely else other.doubtful)) - {other.usual.written}
        if is_doubtful:
            self.doubtful.add(other.usual.written)

    @property
    def count(self) -> int:
        return count(self.aliases)

    @property
    def usual(self) -> Alias:
        """The commonest name, a proper one before a title or an epithet that is not far commoner."""
        return max(self.aliases, key=lambda a: a.count / (5 if a.is_epithet else 1) / (1 if a.name.words else 50))

    @property
    def uses(self) -> list[tuple[str, Span]]:
        return [(alias.written, span) for alias in self.aliases for span in alias.spans] + self.settled
