"""Group a book's names into people."""

from collections import defaultdict
from collections.abc import Sequence

from castlist.doc.book import Book
from castlist.people.identity.aliases import Alias
from castlist.people.identity.ambiguity import eldest_sister, introduced, mostly_meant, settle, stands_alone
from castlist.people.identity.drafts import Draft
from castlist.people.identity.likeness import Likeness
from castlist.people.identity.links import Identity, NameLink
from castlist.people.identity.proximity import Proximity
from castlist.people.identity.rivals import Rivals

_DOMINANCE = 4
_WORTH_CHECKING = 4  # mentions of the other bearer


def merge_guarded(book: Book, aliases: Sequence[Alias]) -> list[Draft]:
    """DBSCAN proposes, and each name then joins the one person in its clusters whom nothing rules out.

    Names come in from the fullest to the barest, and join groups but never fuse two.
    """
    likeness = Likeness(word for alias in aliases for word in alias.name.words)
    proximity = Proximity(book)
    identity, rivals = Identity(likeness, proximity), Rivals(book, aliases, proximity)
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
        elif (
            hosts and not alias.titles and (host := mostly_meant(alias, list(links)) or introduced(alias, list(links)))
        ):
            person = host
            person.add(alias, f"mostly used where {host.usual.written} is named", is_doubtful=True)
        elif hosts and ((eldest := eldest_sister(book, alias, list(links))) or not stands_alone(alias, hosts)):
            shared.append((alias, list(links) if eldest else hosts, eldest))
            continue
        else:
            people.append(person := Draft(story=alias.story))
            person.likely = hosts[0].usual.written if hosts else None
            others = " or ".join(host.usual.written for host in hosts)
            reason = f"kept apart, but may be {others}" if hosts else "the fullest form of the name"
            person.add(alias, reason, is_doubtful=bool(hosts) and hosts[0].count >= _WORTH_CHECKING)
        for key in (*clusters, *alias.titles):
            by_key[key][person] = None
    for alias, hosts, usual in shared:
        settle(alias, hosts, usual)
    return people


def _vagueness(alias: Alias) -> int:
    if len(alias.name.words) > 1:
        return 0
    if alias.given or alias.husband:
        return 1
    return 4 if not alias.surname else 2 if alias.titles else 3


def _likeliest(alias: Alias, links: dict[Draft, NameLink]) -> list[Draft]:
    """Of the people whom the alias could name, those that it plausibly does."""
    hosts = [person for person, link in links.items() if link.is_exact] or list(links)
    if alias.given:  # "Sir John" is the John with that title, and "John" the one without.
        hosts = [p for p in hosts if any(a.titles == alias.titles for a in p.aliases)] or hosts
    elif alias.titles and "miss" not in alias.titles:  # "Miss Ruth Hale" is, if anything, the younger one.
        hosts = [p for p in hosts if any(a.titles >= alias.titles for a in p.aliases)] or hosts
    most = max((person.count for person in hosts), default=0)
    return sorted((person for person in hosts if person.count * _DOMINANCE > most), key=lambda person: -person.count)
