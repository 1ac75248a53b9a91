"""A corrections file, parsed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from rapidfuzz.fuzz import partial_ratio_alignment

from castlist.doc.lookup import Lookup
from castlist.doc.spans import Span
from castlist.errors import CastlistError
from castlist.ingest.typography import straighten, tidy

NOBODY = "nobody"
BY_READER = "set in the corrections"


@dataclass(frozen=True)
class Correction:
    """`action: subject -> value`."""

    place: str  # the file and the line
    action: str
    subject: str
    value: str = ""
    number: int = 0  # of the line in its file

    @property
    def order(self) -> tuple[str, str, str]:
        """What the line says, wherever it stands."""
        return self.action, self.subject, self.value

    def __str__(self) -> str:
        return f"{self.action}: {self.subject}" + (f" -> {self.value}" if self.value else "")

    def mistake(self, problem: str, wrong: str = "", choices: Iterable[str] = ()) -> CastlistError:
        spelled = {choice.casefold(): choice for choice in choices}
        close = get_close_matches(wrong.casefold(), spelled, n=1)
        return CastlistError(f"{self.place}: {problem}" + (f" Did you mean '{spelled[close[0]]}'?" if close else ""))

    def nobody_called(self, name: str, known: Iterable[str]) -> CastlistError:
        return self.mistake(f"nobody is called '{name}'; a name that was missed needs an add line.", name, known)

    def person(self, name: str, lookup: Lookup, offset: int = 0) -> str:
        """The id of the one whom this line calls by the name."""
        if (found := lookup.find(name, offset)) is None:
            raise self.nobody_called(name, lookup.names)
        return found

    def find(self, passage: str, text: str) -> Span:
        """Where the passage stands, or the part of it in [brackets]. Only its words have to agree."""
        before, _, rest = passage.rpartition("[")
        marked, _, after = rest.partition("]")
        parts = [r"\W+".join(map(re.escape, re.findall(r"\w+", tidy(part)))) for part in (before, marked, after)]
        if not parts[1]:
            raise self.mistake("quote a few words of the book.")
        pattern = r"\W+".join(filter(None, [parts[0], f"({parts[1]})", parts[2]]))
        matches = list(re.finditer(rf"\b{pattern}\b", text, re.I))
        if not matches:
            raise self.mistake("the book has no such passage.", *_likest(f"{before}{marked}{after}", text))
        if len(matches) > 1:
            raise self.mistake(f"the book has this passage {len(matches)} times. Quote more of it.")
        return Span(*matches[0].span(1))


def _likest(passage: str, text: str) -> tuple[str, list[str]]:
    wanted = straighten(passage).strip("\"' ")
    best = partial_ratio_alignment(wanted, text, score_cutoff=75)
    return wanted, [" ".join(text[best.dest_start : best.dest_end].split())] if best else []


@dataclass(frozen=True)
class Corrections:
    lines: tuple[Correction, ...] = ()
    source: str = ""

    def of(self, *actions: str) -> list[Correction]:
        return [line for line in self.lines if line.action in actions]
