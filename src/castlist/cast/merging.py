"""Group a book's names into people."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from castlist.book.model import Book
from castlist.cast.aliases import Alias, count
from castlist.cast.clustering import cluster
from castlist.cast.company import Company, gaps
from castlist.cast.identity import Identity, Link
from castlist.cast.likeness import Likeness
from castlist.cast.rivals import Rivals
from castlist.spans import Span, Spans

_PAPER_RADIUS = 0.3
_DOMINANCE = 4
_SETTLING_REACH = 1000  # characters


@dataclass(eq=False)
class Merged:
    """One person: the names that are theirs alone, and their share of the names that several bear."""

    aliases: list[Alias] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)
    settled: list[tuple[str, Span]] = field(default_factory=list)

    def add(self, alias: Alias, reason: str) -> None:
        self.aliases.append(alias)
        self.reasons[alias.written] = reason

    @property
    def count(self) -> int:
        return count(self.aliases)


def merge_plainly(aliases: Sequence[Alias]) -> list[Merged]:
    """The paper's method: every DBSCAN cluster of names is one person."""
    spelling = {alias: " ".join(alias.name.words) or alias.written.lower() for alias in aliases}
    clusters = cluster(spelling.values(), _PAPER_RADIUS)
    people: dict[int, Merged] = defaultdict(Merged)
    for alias in aliases:
        people[clusters[spelling[alias]]].add(alias, "same cluster of spellings")
    return list(people.values())


def merge_guarded(book: Book, aliases: Sequence[Alias]) -> list[Merged]:
    """DBSCAN proposes, and each name then joins the one person in its clusters whom nothing rules out.

    Names come in from the fullest to the barest, and join groups but never fuse two.
    """
    likeness = Likeness(word for alias in aliases for word in alias.name.words)
    company = Company(book)
    identity, rivals = Identity(likeness, company), Rivals(book, aliases, company)
    people: list[Merged] = []
    by_key: dict[int | str, dict[Merged, None]] = defaultdict(dict)
    shared: list[tuple[Alias, list[Merged]]] = []
    for alias in sorted(aliases, key=lambda alias: (_vagueness(alias), -alias.count, alias.written)):
        clusters: list[int | str] = [likeness.cluster_of[word] for word in alias.name.words]
        nearby = dict.fromkeys(person for key in clusters or sorted(alias.titles) for person in by_key[key])
        links = {person: link for person in nearby if (link := identity.link(alias, person.aliases))}
        hosts = _likeliest(alias, links)
        if len(hosts) == 1 and not rivals.contest(alias, hosts[0].aliases):
            person = hosts[0]
            person.add(alias, links[person].reason)
        elif hosts and not _stands_alone(alias, hosts):
            shared.append((alias, hosts))
            continue
        else:
            people.append(person := Merged())
            person.add(alias, "could not be given to anyone else" if hosts else "the fullest form of the name")
        for key in (*clusters, *alias.titles):
            by_key[key][person] = None
    for alias, hosts in shared:
        _settle(alias, hosts)
    return people


def _vagueness(alias: Alias) -> int:
    if len(alias.name.words) > 1:
        return 0
    if alias.given or alias.husband:
        return 1
    return 4 if not alias.surname else 2 if alias.titles else 3


def _likeliest(alias: Alias, links: dict[Merged, Link]) -> list[Merged]:
    """Of the people whom the alias could name, those that it plausibly does."""
    hosts = [person for person, link in links.items() if link.is_exact] or list(links)
    if alias.given:  # "Sir John" is the John with that title, and "John" the one without.
        hosts = [p for p in hosts if any(a.titles == alias.titles for a in p.aliases)] or hosts
    elif alias.titles and "miss" not in alias.titles:  # "Miss Ruth Hale" is, if anything, the younger one.
        hosts = [p for p in hosts if any(a.titles >= alias.titles for a in p.aliases)] or hosts
    most = max((person.count for person in hosts), default=0)
    return [person for person in hosts if person.count * _DOMINANCE > most]


def _stands_alone(alias: Alias, hosts: Sequence[Merged]) -> bool:
    """Whether a name that is no one person's for certain is an entry of its own, or is shared out."""
    if not alias.name.words:
        return False
    is_frequent = alias.count > max(5, sum(person.count for person in hosts))
    return len(hosts) == 1 or is_frequent or alias.speech_tags >= 5


def _settle(alias: Alias, hosts: Sequence[Merged]) -> None:
    """Give each mention to the only bearer who is named nearby. With none or several, it stays unknown."""
    starts = Spans.over(alias.spans).starts
    # A bare title goes by where it is used with a name: a lead is near everything.
    bearers = [[a for a in host.aliases if alias.name.words or alias.titles <= a.titles] for host in hosts]
    own = [np.sort([span.start for member in members for span in member.spans]) for members in bearers]
    near = np.array([gaps(starts, offsets) < _SETTLING_REACH for offsets in own])
    for index in np.flatnonzero(near.sum(axis=0) == 1).tolist():
        host = hosts[int(near[:, index].argmax())]
        host.settled.append((alias.written, alias.spans[index]))
        host.reasons[alias.written] = "shared with others; taken where no other bearer is named nearby"
