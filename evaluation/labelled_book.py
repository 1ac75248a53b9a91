"""A book that is labelled place by place, joined to castlist's results."""

from collections import Counter

from evaluation.files import Record
from evaluation.matching import Matching
from evaluation.names import occurrences
from evaluation.results import Result

FEWEST_NAMES = 8
# Each table of labelled places, with the table and the column of the results that answer it.
PLACES = {
    "shared_names": ("mentions", "character"),
    "pronouns": ("mentions", "character"),
    "narrator": ("mentions", "character"),
    "speakers": ("quotes", "speaker"),
}


class LabelledBook:
    """People and entries are matched through the places where the people are named."""

    def __init__(self, labels: Record, result: Result) -> None:
        self.labels, self.result = labels, result
        self.people: dict[str, Record] = labels["people"]
        places: list[tuple[str, int | None]] = list(occurrences(result.text, names_of(self.people)))
        times_named = Counter(person for person, _ in places)
        # A narrator who is seldom named is known by "I".
        nameless = {key: who for key, who in labels.get("narrator", {}).items() if times_named[who] < FEWEST_NAMES}
        keyed = labels.get("shared_names", {}) | nameless
        places += [(person, result.letters.offset_of(key)) for key, person in keyed.items()]
        self.matching = Matching((person, result.row_at("mentions", at).get("character")) for person, at in places)


def names_of(people: dict[str, Record]) -> dict[str, list[str]]:
    """Each person's names, from a label file's table of people."""
    return {person: row["names"] for person, row in people.items()}
