"""A proposal to join two people, and what rules one out."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from castlist.people.identity.aliases import gender_of
from castlist.people.identity.drafts import Draft
from castlist.people.identity.links import titles_conflict
from castlist.people.identity.scenes import Scenes

Proposal = tuple[Draft, Draft, str]  # and the reason


def are_two(a: Draft, b: Draft, scenes: Scenes) -> bool:
    fewer = min(a.count, b.count)
    return (
        genders_differ(a, b)
        or scenes.exchanges(a, b) > fewer // 40
        or scenes.shared_utterances(a, b) > 1 + 0.08 * fewer
        or _names_differ(a, b, scenes)
    )


def genders_differ(a: Draft, b: Draft) -> bool:
    return {gender_of(a.aliases, shown=True), gender_of(b.aliases, shown=True)} == {"female", "male"}


def _names_differ(a: Draft, b: Draft, scenes: Scenes) -> bool:
    """A woman may change her surname and her title, and anyone may have a pet name that only speakers use."""
    is_wife = [any(alias.name.has_title("married") for alias in person.aliases) for person in (a, b)]
    surnames = [{alias.surname for alias in person.aliases} - {None} for person in (a, b)]
    given = [{alias.given for alias in person.aliases} - {None} for person in (a, b)]
    if all(surnames) and surnames[0].isdisjoint(surnames[1]):
        if not any(is_wife) and given[0].isdisjoint(given[1]):
            return True
    elif any(
        titles_conflict(x, y) and not (x.name.has_title("kin") or y.name.has_title("kin"))
        for x, y in product(a.aliases, b.aliases)
        if x.surname and y.surname
    ):
        return True
    is_pet_name = any(not own and len(scenes.tagged[p]) <= 1 for p, own in zip((a, b), surnames, strict=True))
    return all(given) and given[0].isdisjoint(given[1]) and not is_pet_name


def words_of(person: Draft) -> set[str]:
    return {word for alias in person.aliases for word in alias.name.words}


def by_surname(people: Sequence[Draft]) -> dict[str, list[Draft]]:
    bearers = defaultdict(list)
    for person in people:
        for surname in dict.fromkeys(alias.surname for alias in person.aliases if alias.surname):
            bearers[surname].append(person)
    return bearers
