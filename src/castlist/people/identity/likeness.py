"""Which words of names could stand for each other: nicknames and spellings, clustered by DBSCAN."""

from collections.abc import Iterable
from functools import cache

from nicknames import NickNamer

from castlist.english.words import word_rows
from castlist.people.identity.clusters import cluster, distance

_SPELLING_RADIUS = 0.15


@cache
def _nicknamer() -> NickNamer:
    lookup = NickNamer.default_lookup()
    for name, *nicknames in word_rows("nicknames"):
        lookup[name] = {*lookup.get(name, ()), *nicknames}
    return NickNamer(nickname_lookup=lookup)


def is_given_name(word: str) -> bool:
    return bool(_nicknamer().nicknames_of(word) or _nicknamer().canonicals_of(word))


class Likeness:
    def __init__(self, words: Iterable[str]) -> None:
        known = set(words)
        self._nicknames = {word: _nicknamer().nicknames_of(word) & known for word in known}
        for word in known:  # "Ros" for "Rosalind", "Ruthy" for "Ruth"
            self._nicknames[word] |= {*(word[:n] for n in range(3, len(word) - 1)), f"{word}y", f"{word}ie"} & known
        pairs = [(word, nickname) for word, nicknames in self._nicknames.items() for nickname in nicknames]
        self.cluster_of = cluster(known, _SPELLING_RADIUS, alike=pairs)

    def is_nickname(self, a: str, b: str) -> bool:
        return a in self._nicknames[b] or b in self._nicknames[a]

    def is_respelling(self, a: str, b: str) -> bool:
        return self.cluster_of[a] == self.cluster_of[b] and distance(a, b) <= _SPELLING_RADIUS

    def could_be_same(self, a: str, b: str) -> bool:
        is_initial = min(len(a), len(b)) == 1 and a[0] == b[0]
        return a == b or is_initial or self.is_nickname(a, b) or self.is_respelling(a, b)
