"""All that castlist finds in a book."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from castlist.book.model import Chapter, Instalment
from castlist.cast.model import Character, Doubt, Mention
from castlist.explorer import Explorer
from castlist.interactions.model import Interaction, Tone
from castlist.relations.model import Contradiction, Finding, Relation
from castlist.settings import Settings
from castlist.speech.model import Quote
from castlist.trajectories.model import Trajectories, TurningPoint
from castlist.trajectories.vectors import Vectors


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

    @cached_property
    def explore(self) -> Explorer:
        """Who is closest to whom, who changes, in what words, and the network of any chapter."""
        return Explorer(self)

    def __repr__(self) -> str:
        return f"<Analysis of {self.title!r}: {len(self.chapters)} chapters, {len(self.characters)} characters>"


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
