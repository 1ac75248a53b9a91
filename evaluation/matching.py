"""Which entry of castlist's cast stands for which labelled person."""

from collections import Counter, defaultdict
from collections.abc import Iterable

PURITY = 0.85


class Matching:
    """Made from the places where a person is named, each with the entry that castlist has there, or None."""

    def __init__(self, places: Iterable[tuple[str, str | None]]) -> None:
        self._entries: dict[str, Counter[str | None]] = defaultdict(Counter)
        self._people: dict[str | None, Counter[str]] = defaultdict(Counter)
        self.times_named: Counter[str] = Counter()
        for person, entry in places:
            self._entries[person][entry] += 1
            self._people[entry][person] += 1
            self.times_named[person] += 1

    def _chief_entry(self, person: str) -> str | None:
        return self._entries[person].most_common(1)[0][0] if self.times_named[person] else None

    def entry(self, person: str) -> str | None:
        """The entry that holds most of the person, unless it is mostly somebody else."""
        entry = self._chief_entry(person)
        if entry is None or self._people[entry].most_common(1)[0][0] != person:
            return None
        return entry

    def is_clean(self, person: str) -> bool:
        """Whether one entry holds nearly all of the person, and hardly anybody else."""
        entry = self.entry(person)
        if entry is None:
            return False
        whole = max(self.times_named[person], self._people[entry].total())
        return self._entries[person][entry] >= PURITY * whole

    def is_somebody(self, entry: str) -> bool:
        """Whether any labelled person's name is given to the entry."""
        return bool(self._people[entry])

    def describe(self, person: str) -> str:
        """Where the person's names went, and who else is there."""
        entry = self._chief_entry(person)
        return f"{person} is in {dict(self._entries[person])}; {entry} holds {dict(self._people[entry])}"
