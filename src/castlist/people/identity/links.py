"""Whether a name may join a group of names: something must link them, and nothing may part them."""

from dataclasses import dataclass
from itertools import product

from castlist.people.identity.aliases import Alias, Group, count, gender_of
from castlist.people.identity.likeness import Likeness
from castlist.people.identity.proximity import Proximity

_MUCH_RARER = 5
_INTERCHANGEABLE = ({"mr", "master"}, {"doctor", "professor"})


@dataclass(frozen=True)
class NameLink:
    reason: str
    is_exact: bool = True


class Identity:
    def __init__(self, likeness: Likeness, proximity: Proximity) -> None:
        self._likeness, self._proximity = likeness, proximity

    def link(self, alias: Alias, group: Group) -> NameLink | None:
        """Why the alias belongs with the group, or None if it does not."""
        if alias.given:
            link = self._by_given_name(alias, group) or self._by_second_name(alias, group)
        elif alias.husband:
            wife = next((other for other in group if other.husband == alias.husband), None)
            link = NameLink(f"same husband's name as {wife.written}") if wife else None
        elif alias.surname:
            link = self._by_surname(alias, group)
        else:
            link = self._by_title(alias, group)
        return link if link and not self._conflicts(alias, group) else None

    def _by_given_name(self, alias: Alias, group: Group) -> NameLink | None:
        named = [other for other in group if other.given]
        other = next((other for other in named if other.given == alias.given), None)
        # Somebody who is always Lady Anne or Aunt Anne is not every Anne.
        is_stately = all(member.name.has_title("given", "rank", "kin") for member in named)
        is_bare = not alias.titles and not alias.surname
        if other is None or (is_stately and is_bare and not self._proximity.share_scenes([alias], group)):
            return None
        return NameLink(f"same given name as {other.written}")

    def _by_second_name(self, alias: Alias, group: Group) -> NameLink | None:
        """A nickname or another spelling of the group's usual given name."""
        named = [other for other in group if other.given]
        usual = max(named, key=lambda other: other.count, default=None)
        if not (usual and usual.given and alias.given and self._likeness.could_be_same(alias.given, usual.given)):
            return None
        is_nickname = self._likeness.is_nickname(alias.given, usual.given)
        link = NameLink(f"{'nickname' if is_nickname else 'spelling'} of {usual.written}", is_exact=False)
        if alias.surname and any(other.surname == alias.surname for other in named):
            return link
        rarer, commoner = sorted(([alias], named), key=count)
        is_slip = count(rarer) * _MUCH_RARER <= count(commoner) and not any(a.speech_tags for a in rarer)
        # A second name is for speech. One that the narrator uses as well is another person's.
        is_spoken = min(self._proximity.narrated(side) / max(4, count(side)) for side in (rarer, commoner)) <= 0.5
        both_speak = all(sum(other.speech_tags for other in side) >= 2 for side in (rarer, commoner))
        if (
            not (is_nickname or is_slip)
            or not is_spoken
            or both_speak
            or self._proximity.narrated_together([alias], named)
        ):
            return None
        return link if self._proximity.share_scenes([alias], group) else None

    def _by_surname(self, alias: Alias, group: Group) -> NameLink | None:
        namesakes = [other for other in group if other.surname == alias.surname]
        # A wife, a peeress or an aunt is known by a surname that her daughters and nieces bear too.
        is_elder = alias.name.has_title("kin") or (alias.name.gender == "female" and "miss" not in alias.titles)
        if not namesakes or (
            is_elder and not any(other.titles and not titles_conflict(alias, other) for other in group)
        ):
            return None
        if not alias.titles and gender_of(group) == "female" and alias.gender != "female":
            return None  # A bare surname is a man's, unless the book shows otherwise.
        return NameLink(f"same surname as {namesakes[0].written}")

    def _by_title(self, alias: Alias, group: Group) -> NameLink | None:
        holder = next((other for other in group if alias.titles <= other.titles), None)
        return (
            NameLink(f"title of {holder.written}") if holder and self._proximity.share_scenes([alias], group) else None
        )

    def _conflicts(self, alias: Alias, group: Group) -> bool:
        """Checked against every member, so that no name bridges two people."""
        return _genders_conflict(alias, group) or any(
            titles_conflict(alias, other)
            or (alias.husband and other.husband and alias.husband != other.husband)
            or (alias.given and other.given and not self._rest_agrees(alias, other))
            or self._proximity.side_by_side(alias, other)
            for other in group
        )

    def _rest_agrees(self, a: Alias, b: Alias) -> bool:
        """Whether the words after the given name are the same, but for some left out."""
        fewer, more = sorted((a.name.words[1:], b.name.words[1:]), key=len)
        remaining = iter(more)
        return all(any(self._likeness.could_be_same(word, other) for other in remaining) for word in fewer)


def _genders_conflict(alias: Alias, group: Group) -> bool:
    """A guess at gender from a few contexts does not part two forms of one given name; a title does."""
    is_guess = not alias.name.gender and not any(other.name.gender for other in group)
    if is_guess and alias.given and any(other.given == alias.given for other in group):
        return False
    return {alias.gender, gender_of(group)} == {"female", "male"}


def titles_conflict(a: Alias, b: Alias) -> bool:
    if not a.titles or not b.titles or a.titles & b.titles:
        return False
    if a.given and b.given and a.surname and b.surname:
        return {"mrs", "miss"} <= a.titles | b.titles  # Otherwise a full name outlasts a promotion.
    for first, second in product(a.name.titles, b.name.titles):
        is_familiar = (first.kind == "kin" and a.given) or (second.kind == "kin" and b.given)
        is_professional = {first.kind, second.kind} == {"plain", "learned"}
        is_courtesy = "madame" in (first.standard, second.standard) and "single" not in (first.kind, second.kind)
        if is_familiar or is_professional or is_courtesy or {first.standard, second.standard} in _INTERCHANGEABLE:
            return False
    return True
