"""All that castlist finds in a book."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from castlist.doc.book import Chapter, Instalment
from castlist.doc.interactions import Interaction, Tone
from castlist.doc.lookup import Lookup
from castlist.doc.mentions import Mention
from castlist.doc.omissions import Omission
from castlist.doc.people import Character, Doubt
from castlist.doc.quotes import Narration, Quote
from castlist.doc.ties import Contradiction, Finding, Relation
from castlist.doc.trajectories import Trajectories, TurningPoint
from castlist.doc.vectors import Vectors
from castlist.settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """The part of an analysis that `analysis.json` holds."""

    version: str
    settings: Settings
    models: Mapping[str, str]  # the SHA-256 of each model's weights
    text_sha256: str
    corrections: str  # the text of the corrections file that was applied
    title: str
    author: str | None
    books: tuple[Instalment, ...]
    chapters: tuple[Chapter, ...]
    doubts: tuple[Doubt, ...]
    characters: tuple[Character, ...]
    mentions: tuple[Mention, ...]
    quotes: tuple[Quote, ...]
    relations: tuple[Relation, ...]
    contradictions: tuple[Contradiction, ...]
    own_relations: tuple[Finding, ...]  # by a model of the user's
    interactions: tuple[Interaction, ...]
    tones: tuple[Tone, ...]
    trajectories: Trajectories
    turning_points: tuple[TurningPoint, ...]
    omissions: tuple[Omission, ...] = field(default=(), kw_only=True)
    narrators: tuple[Narration, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True, eq=False, repr=False)
class Record(Findings):
    """The findings with their text and vectors. Every offset in it counts characters of `text`."""

    text: str
    vectors: Vectors

    def character(self, name: str) -> Character:
        """By any of their names, or their id. Case, accents and punctuation do not matter."""
        who = self.lookup.id_of(name)
        return next(character for character in self.characters if character.id == who)

    def relation(self, a: str, b: str) -> Relation | None:
        """Of two characters, in either order."""
        pair = {self.lookup.id_of(a), self.lookup.id_of(b)}
        return next((each for each in self.relations if {each.a, each.b} == pair), None)

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.chapters, self.characters)


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
