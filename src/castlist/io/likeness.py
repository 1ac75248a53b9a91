"""Whether two texts are one work, by the clauses that they share. Those outlast revision and a change of format."""

import re
from collections.abc import Set

_CLAUSE = re.compile(r"\b\w++(?:[ '’]\w++){3,}+")
_REVISED = 0.2  # the least share of the shorter text's clauses that a draft, an excerpt or a series keeps


def clauses_of(text: str) -> Set[int]:
    """Hashes, which hold only within this process."""
    return {hash(clause.replace("’", "'")) for clause in _CLAUSE.findall(text.lower())}


def is_same_work(one: str, other: str) -> bool:
    if one == other:
        return True
    first, second = clauses_of(one), clauses_of(other)
    return len(first & second) > _REVISED * min(len(first), len(second))


def likeness(first: Set[int], second: Set[int]) -> float:
    """The share of the longer text's clauses that the other has too."""
    return len(first & second) / max(len(first), len(second), 1)
