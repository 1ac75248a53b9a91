"""The cast of a book."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from castlist.spans import Span, Spans

Gender = Literal["female", "male"]


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    gender: Gender | None
    mentions: int
    aliases: Mapping[str, int]
    reasons: Mapping[str, str]  # for each alias, why it belongs here
    surname: str | None


@dataclass(frozen=True)
class Mention(Span):
    character: str
    kind: Literal["name", "pronoun", "role"] = "name"


@dataclass(frozen=True)
class Cast:
    characters: tuple[Character, ...]  # most mentioned first
    mentions: tuple[Mention, ...]  # in the order of the text

    @cached_property
    def spans(self) -> Spans:
        return Spans.over(self.mentions)
