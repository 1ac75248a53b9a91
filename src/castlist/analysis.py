"""All that castlist finds in a book."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from castlist.book.model import Chapter, Instalment
from castlist.cast.lookup import Lookup
from castlist.cast.model import Character, Doubt, Mention
from castlist.interactions.model import Interaction, Tone
from castlist.relations.model import Contradiction, Finding, Relation
from castlist.settings import Settings
from castlist.speech.model import Quote
from castlist.tables import to_frame
from castlist.trajectories.model import Trajectories, TurningPoint
from castlist.trajectories.vectors import Vectors

if TYPE_CHECKING:
    import pandas

    from castlist.explorer import Explorer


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


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Findings):
    """Every offset in it counts characters of `text`."""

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

    def table(self, name: str) -> "pandas.DataFrame":
        """One of the tables of the results folder, such as "characters" or "relations"."""
        return to_frame(self, name)

    @cached_property
    def explore(self) -> "Explorer":
        """Who is closest to whom, who changes, in what words, and the network of any chapter."""
        from castlist.explorer import Explorer  # slow to import, and not needed to print saved results

        return Explorer(self)

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.chapters, self.characters)

    def _repr_html_(self) -> str:
        from castlist.report.notebook import render_summary

        return render_summary(self)

    def __repr__(self) -> str:
        return f"<Analysis of {self.title!r}: {len(self.chapters)} chapters, {len(self.characters)} characters>"


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
