"""Group a book's names into people."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from castlist.book.model import Book
from castlist.cast.aliases import Alias
from castlist.cast.clustering import cluster
from castlist.cast.company import Company, gaps
from castlist.cast.cues import is_called_eldest
from castlist.cast.drafts import Draft
from castlist.cast.identity import Identity, Link
from castlist.cast.likeness import Likeness
from castlist.cast.rivals import Rivals
from castlist.spans import Spans

_PAPER_RADIUS = 0.3
_DOMINANCE = 4
_AS_ELDEST = "shared with her sisters; taken as the eldest's"
_AS_NEAREST = "shared with others; taken where no other bearer is named nearby"
_SETTLING_REACH, _SCENE_REACH = 1000, 4000  # characters


def merge_plainly(aliases: Sequence[Alias]) -> list[Draft]:
    """The paper's method: every DBSCAN cluster of names is one person."""
    spelling = {alias: " ".join(alias.name.words) or alias.written.lower() for alias in aliases}
    clusters = cluster(spelling.values(), _PAPER_RADIUS)
    people: dict[int, Draft] = {}
    for alias in aliases:
        people.setdefault(clusters[spelling[alias]], Draft(story=alias.story)).add(alias, "same cluster of spellings")
    return list(people.values())


def merge_guarded(book: Book, aliases: Sequence[Alias]) -> list[Draft]:
    """DBSCAN proposes, and each name then joins the one person in its clusters whom nothing rules out.

    Names come in from the fullest to the barest, and join groups but never fuse two.
    """
    likeness = Likeness(word for alias in aliases for word in alias.name.words)
    company = Company(book)
    identity, rivals = Identity(likeness, company), Rivals(book, aliases, company)
    people: list[Draft] = []
    by_key: dict[int | str, dict[Draft, None]] = defaultdict(dict)
    shared: list[tuple[Alias, list[Draft], Draft | None]] = []
    for alias in sorted(aliases, key=lambda alias: (_vagueness(alias), -alias.count, alias.written)):
        clusters: list[int | str] = [likeness.cluster_of[word] for word in alias.name.words]
        nearby = dict.fromkeys(person for key in clusters or sorted(alias.titles) for person in by_key[key])
        links = {person: link for person in nearby if (link := identity.link(alias, person.aliases))}
        hosts = _likeliest(alias, links)
        if len(hosts) == 1 and not rivals.contest(alias, hosts[0].aliases):
            person = hosts[0]
            person.add(alias, links[person].reason, is_doubtful=not links[person].is_exact)
        elif hosts and not alias.titles and (host := _mostly_meant(alias, list(links))):
            person = host
            person.add(alias, f"mostly used where {host.usual.written} is named", is_doubtful=True)
        elif hosts and ((eldest := _eldest_sister(book, alias, list(links))) or not _stands_alone(alias, hosts)):
            shared.append((alias, list(links) if eldest else hosts, eldest))
            continue
        else:
            people.append(person := Draft(story=alias.story))
            person.likely = hosts[0].usual.written if hosts else None
            others = " or ".join(host.usual.written for host in hosts)
            reason = f"kept apart, but may be {others}" if hosts else "the fullest form of the name"
            person.add(alias, reason, is_doubtful=bool(hosts))
        for key in (*clusters, *alias.titles):
            by_key[key][person] = None
    for alias, hosts, usual in shared:
        _settle(alias, hosts, usual)
    return people


def _vagueness(alias: Alias) -> int:
    if len(alias.name.words) > 1:
        return 0
    if alias.given or alias.husband:
        return 1
    return 4 if not alias.surname else 2 if alias.titles else 3


def _likeliest(alias: Alias, links: dict[Draft, Link]) -> list[Draft]:
    """Of the people whom the alias could name, those that it plausibly does."""
    hosts = [person for person, link in links.items() if link.is_exact] or list(links)
    if alias.given:  # "Sir John" is the John with that title, and "John" the one without.
        hosts = [p for p in hosts if any(a.titles == alias.titles for a in p.aliases)] or hosts
    elif alias.titles and "miss" not in alias.titles:  # "Miss Ruth Hale" is, if anything, the younger one.
        hosts = [p for p in hosts if any(a.titles >= alias.titles for a in p.aliases)] or hosts
    most = max((person.count for person in hosts), default=0)
    return [person for person in hosts if person.count * _DOMINANCE > most]


def _stands_alone(alias: Alias, hosts: Sequence[Draft]) -> bool:
    """Whether a name that is no one person's for certain is an entry of its own, or is shared out."""
    if not alias.name.words:
        return False
    is_frequent = alias.count > max(5, sum(person.count for person in hosts))
    return len(hosts) == 1 or is_frequent or alias.speech_tags >= 5


def _mostly_meant(alias: Alias, bearers: Sequence[Draft]) -> Draft | None:
    """The one bearer who is in most of the name's scenes, if the others are seldom there without him."""
    near = _nearness(alias, bearers, _SCENE_REACH)
    best = int(near.sum(axis=1).argmax())
    others_alone = int(np.count_nonzero(near.any(axis=0) & ~near[best]))
    own_alone = np.count_nonzero(near[best] & (near.sum(axis=0) == 1))
    return bearers[best] if own_alone >= max(0.4 * alias.count, 5 * others_alone, 3) else None


def _eldest_sister(book: Book, alias: Alias, sisters: Sequence[Draft]) -> Draft | None:
    """ "Miss Hale" belongs to the one whom the book calls the elder, as in "Ruth, the elder"."""
    if "miss" not in alias.titles or alias.given or len(sisters) < 2:
        return None
    elder = [person for person in sisters if any(is_called_eldest(book.plain, span) for _, span in person.uses)]
    return elder[0] if len(elder) == 1 else None


def _nearness(alias: Alias, hosts: Sequence[Draft], reach: int) -> np.ndarray:
    """Host by mention: whether the host is named within reach of it."""
    # A bare title goes by where it is used with a name: a lead is near everything.
    bearers = [[a for a in host.aliases if alias.name.words or alias.titles <= a.titles] for host in hosts]
    own = [np.sort([span.start for member in members for span in member.spans]) for members in bearers]
    return np.array([gaps(Spans.over(alias.spans).starts, offsets) < reach for offsets in own])


def _settle(alias: Alias, hosts: Sequence[Draft], usual: Draft | None) -> None:
    """Give each mention to the only bearer who is named nearby; failing that, to the usual one or to nobody."""
    for span, near in zip(alias.spans, _nearness(alias, hosts, _SETTLING_REACH).T, strict=True):
        if host := hosts[int(near.argmax())] if near.sum() == 1 else usual:
            host.settled.append((alias.written, span))
            host.reasons[alias.written] = _AS_ELDEST if host is usual else _AS_NEAREST
            host.doubtful.add(alias.written)
