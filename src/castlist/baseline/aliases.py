"""The paper's way to merge names."""

from collections.abc import Sequence

from castlist.doc.book import Book
from castlist.people.identity.aliases import Alias
from castlist.people.identity.clusters import cluster
from castlist.people.identity.drafts import Draft

_RADIUS = 0.3


def merge_plainly(book: Book, aliases: Sequence[Alias]) -> list[Draft]:
    """Every DBSCAN cluster of names is one person."""
    spelling = {alias: " ".join(alias.name.words) or alias.written.lower() for alias in aliases}
    clusters = cluster(spelling.values(), _RADIUS)
    people: dict[int, Draft] = {}
    for alias in aliases:
        people.setdefault(clusters[spelling[alias]], Draft(story=alias.story)).add(alias, "same cluster of spellings")
    return list(people.values())
