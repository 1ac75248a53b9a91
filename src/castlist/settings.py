"""What a user can choose about an analysis."""

import re
from dataclasses import dataclass
from enum import StrEnum

from castlist.errors import CastlistError


class Method(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"
    WORDING = "wording"  # as the default, but without the tie model


class Initialisation(StrEnum):
    STATIC = "static"  # every slice starts from the whole-text vectors
    DYNAMIC = "dynamic"  # every slice starts from the slice before


SHORTEST_SLICE = 200


@dataclass(frozen=True)
class Settings:
    method: Method = Method.DEFAULT
    seed: int = 0
    initialisation: Initialisation = Initialisation.DYNAMIC
    slice_chapters: int | None = None
    slice_length: int | None = None  # in characters
    tracked: int = 12  # how many of the leading characters get a trajectory
    stories: bool = False  # a collection: each chapter has a cast of its own
    headings: str | None = None  # a regular expression for the start of each chapter's heading
    full_text: bool = True  # whether the report holds the whole book, or only short passages

    def __post_init__(self) -> None:
        for name, choices in (("method", Method), ("initialisation", Initialisation)):
            if getattr(self, name) not in list(choices):
                raise CastlistError(f"No {name} is called {getattr(self, name)!r}. Choose {' or '.join(choices)}.")
            object.__setattr__(self, name, choices(getattr(self, name)))
        try:
            re.compile(self.headings or "")
        except re.error as error:
            raise CastlistError(f"The heading pattern is not a regular expression: {error}. Mend it.") from error
        if self.slice_chapters is not None and self.slice_length is not None:
            raise CastlistError("Slices go by chapters or by length. Give only one of the two.")
        for name, least, most in (
            ("seed", 0, 2**32 - 1),
            ("slice_chapters", 1, 10**4),
            ("slice_length", SHORTEST_SLICE, 10**9),
            ("tracked", 1, 50),
        ):
            value = getattr(self, name)
            if value is not None and not least <= value <= most:
                raise CastlistError(f"{name.replace('_', ' ').capitalize()} is {value}. Give {least} to {most:,}.")
