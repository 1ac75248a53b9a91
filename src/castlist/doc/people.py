"""The cast of a book."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from castlist.doc.mentions import Mention
from castlist.doc.quotes import Narration
from castlist.doc.spans import Spans

Gender = Literal["female", "male"]


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    gender: Gender | None
    aliases: Mapping[str, int]
    reasons: Mapping[str, str]  # for each alias, why it belongs here
    surname: str | None
    story: int | None = None  # in a collection, the chapter whose cast this is
    is_narrator: bool = False
    # The two counts are of names, and of a narrator's pronouns where they narrate.
    mentions: int = 0
    mentions_by_chapter: tuple[int, ...] = ()
    first_appearance: int = 0


@dataclass(frozen=True)
class Doubt:
    """A name that a reader should check."""

    alias: str
    character: str
    mentions: int
    reason: str
    likely: str | None = None  # for a name that was kept apart, the one whom it may belong to


@dataclass(frozen=True)
class Cast:
    characters: tuple[Character, ...]  # most mentioned first
    mentions: tuple[Mention, ...]  # in the order of the text
    doubts: tuple[Doubt, ...] = ()  # those that affect the most mentions first
    narrators: tuple[Narration, ...] = ()  # in the order of the text

    @cached_property
    def spans(self) -> Spans:
        return Spans.over(self.mentions)

    def by_name_only(self) -> "Cast":
        return Cast(self.characters, tuple(mention for mention in self.mentions if mention.kind == "name"), self.doubts)


def counted(mentions: Sequence[Mention], characters: Sequence[Character], narrators: Sequence[Narration]) -> list[bool]:
    """Which mentions count as an appearance: names, and a narrator's pronouns where they narrate.

    Pronouns are found only in part, so they would make counts unsteady; but a narrator has little else.
    """
    stretches = Spans.over(narrators).locate([mention.start for mention in mentions]).tolist()
    tellers = [*(each.character for each in narrators), None]
    chief = {each.id for each in characters if each.is_narrator}
    throughout = chief - set(tellers)  # in results of format 1
    tellers = [who if who in chief else None for who in tellers]
    return [
        mention.kind == "name" or mention.character == tellers[stretch] or mention.character in throughout
        for mention, stretch in zip(mentions, stretches, strict=True)
    ]
