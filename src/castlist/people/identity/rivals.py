"""Whether somebody else in the book has as good a claim to a short name."""

import re
from collections import defaultdict
from collections.abc import Sequence

from castlist.doc.book import Book
from castlist.doc.lookup import fold
from castlist.people.identity.aliases import Alias, Group, count
from castlist.people.identity.links import titles_conflict
from castlist.people.identity.proximity import Proximity

_CLEAR_CLAIM = 0.7
_MUCH_COMMONER = 3
_HABIT = 8  # uses by the narrator
_SISTERS = re.compile(r"(?:he|two) Miss(?: (\w+s)\b|es (\w+))")
_KINSMEN = re.compile(r"he ([A-Z]\w+s)\b|(?:ld|ung|lder) Mr\.? (\w+)")


class Rivals:
    def __init__(self, book: Book, aliases: Sequence[Alias], proximity: Proximity) -> None:
        self._proximity = proximity
        self._sisters, self._kinsmen = (_surnames(pattern, book.plain) for pattern in (_SISTERS, _KINSMEN))
        self._using: dict[str, list[Alias]] = defaultdict(list)
        for alias in aliases:
            for word in {*alias.name.words, *alias.titles}:
                self._using[word].append(alias)

    def contest(self, alias: Alias, group: Group) -> bool:
        """Whether the alias, which could be the group's, may well be another's."""
        if len(alias.name.words) > 1:
            return False
        if alias.surname and alias.titles and self._means_a_relative(alias, group):
            return True
        fuller = [other for other in self._namesakes(alias) if _could_shorten_to(other, alias)]
        if alias.given and alias.titles:  # "Prince Paul" is a Paul with that title, if there is one.
            fuller = [other for other in fuller if other.titles & alias.titles] or fuller
        # A stray title is likelier a flourish than another person.
        theirs = [o for o in fuller if o not in group and (len(o.name.words) > 1 or o.count * 20 > alias.count)]
        # A word that is one person's given name and another's surname.
        if sum(other.count for other in theirs if alias.surname and other.given == alias.surname) >= _HABIT / 2:
            return True
        outweighed = (1 - _CLEAR_CLAIM) * count(fuller)
        return count(theirs) > max(1, outweighed if alias.titles or alias.given else min(outweighed, alias.count / 2))

    def _namesakes(self, alias: Alias) -> list[Alias]:
        word = alias.name.words[0] if alias.name.words else min(alias.titles)
        return [other for other in self._using[word] if other is not alias]

    def _means_a_relative(self, alias: Alias, group: Group) -> bool:
        """Whether "Mr. Hale" is rather this Hale's father or brother, or "Miss Hale" her sister."""
        if not any(other.given or other.husband for other in group):
            return False
        others = [other for other in self._namesakes(alias) if other not in group and other.surname == alias.surname]
        has_peer = count(other for other in others if other.given and other.gender == alias.gender) > 1
        if "miss" in alias.titles:
            has_family = has_peer or alias.surname in self._sisters
        else:
            has_family = has_peer or alias.surname in self._kinsmen or any(o.gender == "female" for o in others)
        if not has_family:
            return False
        spelled_out = [other for other in group if alias.titles <= other.titles and len(other.name.words) > 1]
        if spelled_out:  # The narrator keeps saying "Mr. John Hale" only to tell him from another Mr. Hale.
            if min(self._proximity.narrated(spelled_out), self._proximity.narrated([alias])) >= _HABIT:
                return True
        elif alias.name.has_title("rank", "learned") and count(group) < _MUCH_COMMONER * alias.count:
            return True
        is_in_passing = count([other for other in group if other.surname]) == 1
        if (has_peer or is_in_passing) and alias.count > _MUCH_COMMONER * count(group):
            return True
        return self._proximity.narrated_together([alias], [o for o in group if o.given and not o.surname])


def _surnames(pattern: re.Pattern[str], text: str) -> set[str]:
    return {fold(name) for plural, single in pattern.findall(text) for name in (plural[:-1], plural[:-2], single)}


def _could_shorten_to(fuller: Alias, short: Alias) -> bool:
    if {fuller.gender, short.gender} == {"female", "male"} or fuller.husband or titles_conflict(fuller, short):
        return False
    if len(fuller.name.words) > 1 or not short.name.words:
        return bool(fuller.name.words)
    return bool(short.surname and not short.titles and fuller.gender != "female")  # "Mr. Hale" for "Hale"
