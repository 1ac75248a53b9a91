"""Each name as written, with all that the book says about its bearer."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from castlist.doc.people import Gender
from castlist.doc.spans import Span
from castlist.english.names import Name, parse_name
from castlist.people.detection.name_model import Person
from castlist.people.identity.likeness import is_given_name

_MODEL_WEIGHT_LIMIT = 3.0
_PRONOUN_WEIGHT = 0.9
_SURE_GENDER = 2.0
_TITLE_WEIGHT = 50.0


@dataclass(frozen=True, eq=False)
class Alias:
    written: str
    name: Name
    spans: Sequence[Span]
    femininity: float  # log-odds
    speech_tags: int
    addressed: int
    is_epithet: bool  # "the Miller"
    story: int | None
    given: str | None = None
    surname: str | None = None
    husband: str | None = None  # the "Paul" of "Mrs. Paul Marsh"

    @property
    def count(self) -> int:
        return len(self.spans)

    @property
    def gender(self) -> Gender | None:
        return gender_of([self])

    @property
    def titles(self) -> frozenset[str]:
        return frozenset(title.standard for title in self.name.titles)


Group = Sequence[Alias]


def count(aliases: Iterable[Alias]) -> int:
    return sum(alias.count for alias in aliases)


def gender_of(aliases: Iterable[Alias], *, shown: bool = False) -> Gender | None:
    """With `shown`, the model's reading of a single name is not enough: the text has to bear it out."""
    odds = sum(alias.femininity for alias in aliases)
    return None if abs(odds) <= (_MODEL_WEIGHT_LIMIT if shown else _SURE_GENDER) else "female" if odds > 0 else "male"


def describe_aliases(people: Mapping[str, Person], story: int | None = None) -> list[Alias]:
    aliases = [
        Alias(
            written,
            parse_name(written),
            person.spans,
            _femininity(written, person),
            person.cues.speech_tags,
            person.cues.addressed,
            person.cues.is_epithet,
            story,
        )
        for written, person in people.items()
    ]
    surnames = _surnames(aliases)
    men = {a.name.words[0] for a in aliases if a.name.words and a.gender == "male"}
    women = {a.name.words[0] for a in aliases if a.name.words and a.gender == "female" and not a.name.titles}
    women -= {a.name.words[0] for a in aliases if a.name.words and a.name.gender == "male"}
    alone = {alias.name.words[0] for alias in aliases if len(alias.name.words) == 1 and alias.count > 1} - surnames
    # "Tell Ruth Paul asked for her" holds no Ruth Paul.
    is_accident = {a: a.count == 1 and len(a.name.words) == 2 and alone.issuperset(a.name.words) for a in aliases}
    return [_with_parts(alias, surnames, men - women) for alias in aliases if not is_accident[alias]]


def _femininity(written: str, person: Person) -> float:
    if gender := parse_name(written).gender:
        return _TITLE_WEIGHT if gender == "female" else -_TITLE_WEIGHT
    probability = min(max(person.femininity, 1e-6), 1 - 1e-6)
    by_model = max(-_MODEL_WEIGHT_LIMIT, min(_MODEL_WEIGHT_LIMIT, math.log(probability / (1 - probability))))
    return by_model + _PRONOUN_WEIGHT * (person.cues.pronouns["female"] - person.cues.pronouns["male"])


def _surnames(aliases: Sequence[Alias]) -> set[str]:
    """The words that are surnames when they stand alone. Full names decide before "Mr. Frank" can."""
    votes: Counter[str] = Counter()
    titled: set[str] = set()
    bare = Counter({a.name.words[0]: a.count for a in aliases if len(a.name.words) == 1 and not a.name.titles})
    for alias in aliases:
        words = alias.name.words
        if len(words) > 1:
            votes[words[0]] -= alias.count
            votes[words[-1]] += alias.count
        elif words and alias.name.has_title("plain", "married", "learned", "rank"):
            is_playful = is_given_name(words[0]) and alias.count * 10 < bare[words[0]]  # "Colonel Tommy"
            titled |= set() if is_playful else {words[0]}
    return {word for word in {*votes, *titled} if votes[word] > 0 or (word in titled and not votes[word])}


def _with_parts(alias: Alias, surnames: set[str], men: set[str]) -> Alias:
    words = alias.name.words
    if not words:
        return alias
    is_surname = len(words) > 1 or (words[0] in surnames and not alias.name.has_title("given"))
    first = words[0] if len(words) > 1 or not is_surname else None
    if first in men and alias.name.has_title("married"):
        return replace(alias, husband=first, surname=words[-1] if is_surname else None)
    return replace(alias, given=first, surname=words[-1] if is_surname else None)
