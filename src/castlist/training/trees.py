"""A book's labelled pairs, joined to its cast."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from castlist.errors import CastlistError
from castlist.relations.roles import ROLES, inverse
from castlist.training.label_files import NONE, Labelled
from castlist.training.novels import Novel

UNCLEAR = "unclear"
_LABELS = (*ROLES, UNCLEAR, NONE)


@dataclass(frozen=True)
class Tree:
    people: frozenset[str]
    roles: dict[tuple[str, str], str]  # both ways round; two of the people without one are not of one family
    tones: dict[tuple[str, str], float]  # from -1 to 1

    def role(self, a: str, b: str) -> str:
        return self.roles.get((a, b), NONE if a in self.people and b in self.people else UNCLEAR)


def check_tree_rows(rows: Iterable[Labelled]) -> None:
    for row in rows:
        if row.label not in _LABELS:
            close = get_close_matches(row.label, _LABELS, n=1)
            hint = f"Did you mean '{close[0]}'?" if close else f"Use one of {', '.join(_LABELS)}."
            raise CastlistError(f"{row.place}: no relation is called '{row.label}'. {hint}")
        if row.tone not in ("", "-2", "-1", "0", "1", "2"):
            raise CastlistError(f"{row.place}: the tone is '{row.tone}'. Give a whole number from -2 to 2, or none.")


def tree_of(novel: Novel, rows: Iterable[Labelled]) -> Tree:
    """A row is left out if the cast lacks one of its names or takes the two for one person."""
    roles, tones = {}, {}
    for row in rows:
        a, b = novel.lookup.find(row.a), novel.lookup.find(row.b)
        if a and b and a != b:
            roles[a, b], roles[b, a] = row.label, inverse(row.label)
            if row.tone:
                tones[a, b] = tones[b, a] = int(row.tone) / 2
    return Tree(frozenset(a for a, _ in roles), roles, tones)
