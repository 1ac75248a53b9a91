"""Check a draft of a label file, and turn its offsets into keys."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from castlist import CastlistError
from castlist.training.letters import Letters
from evaluation.files import Record
from evaluation.labelled_book import FEWEST_NAMES, PLACES, names_of
from evaluation.names import occurrences
from evaluation.ties import TYPES

_PEOPLE_IN_A_MOMENT = {"death": 1, "wedding": 2, "warm": 2, "hostile": 2}
_OFFSET = re.compile(r"^\d+(?= *=)", re.MULTILINE)


def finished(source: str, text: str) -> str:
    """The draft with keys for offsets. Raises `CastlistError`, with a line for each fault."""
    try:
        draft = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        raise CastlistError(f"The draft is not TOML: {error}.") from error
    letters = Letters(text)
    faults = list(_gaps(draft))
    if not faults:
        faults = [*_faults_of_people(draft, text), *_faults_of_ties(draft), *_faults_of_places(draft, letters)]
    if faults:
        raise CastlistError("\n".join(["The draft has faults.", *faults]))
    return _OFFSET.sub(lambda match: letters.key_at(int(match[0])), source)


def _gaps(draft: Record) -> Iterator[str]:
    yield from (f"it lacks {field}" for field in ("book", "ties", "people") if field not in draft)
    for person, row in draft.get("people", {}).items():
        yield from (f"{person} lacks {field}" for field in ("gender", "dies", "names") if field not in row)


def _faults_of_people(draft: Record, text: str) -> Iterator[str]:
    people = names_of(draft["people"])
    bearers = Counter(name for names in people.values() for name in names)
    yield from (f"two people have the name {name}" for name, count in bearers.items() if count > 1)
    times_named = Counter(person for person, _ in occurrences(text, people))
    times_named.update([*draft.get("narrator", {}).values(), *draft.get("shared_names", {}).values()])
    for person in people:
        if times_named[person] < FEWEST_NAMES:
            yield f"{person} is named only {times_named[person]} times"


def _faults_of_ties(draft: Record) -> Iterator[str]:
    for tie in draft["ties"]:
        if len(tie) != 3 or tie[1] not in TYPES or not {tie[0], tie[2]} <= set(draft["people"]):
            yield f"bad tie {tie}"


def _faults_of_places(draft: Record, letters: Letters) -> Iterator[str]:
    for table in (*PLACES, "moments"):
        for place, label in draft.get(table, {}).items():
            people = label[1:] if table == "moments" else [label]
            if table == "moments" and _PEOPLE_IN_A_MOMENT.get(label[0]) != len(people):
                yield f"bad moment {label}"
            yield from (f"{table} {place}: {who} is not listed" for who in people if who not in draft["people"])
            key = letters.key_at(int(place)) if place.isdigit() else place
            if letters.offset_of(key) is None:
                yield f"{table} {place}: it is not in the book"
            elif letters.letters.count(key) > 1:
                yield f"{table} {place}: its words occur twice; drop it"
