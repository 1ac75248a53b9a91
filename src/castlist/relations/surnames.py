"""Households by surname: DBSCAN again, with a radius wide enough for Orlov and Orlova."""

from castlist.doc.people import Cast
from castlist.english.names import parse_name
from castlist.people.identity.clusters import cluster

_RADIUS = 0.16


def surname_clusters(cast: Cast) -> dict[str, int]:
    """The cluster of each character whose surname is known, by id."""
    surnames = {character.id: character.surname for character in cast.characters if character.surname}
    clusters = cluster(surnames.values(), _RADIUS)
    return {character: clusters[surname] for character, surname in surnames.items()}


def households(cast: Cast) -> dict[str, frozenset[int]]:
    """By id, the clusters of all the surnames that a character bears: a wife may have two."""
    known = {character.surname for character in cast.characters if character.surname}
    borne = {
        character.id: {word for alias in character.aliases for word in _last_word(alias) if word in known}
        | ({character.surname} if character.surname else set())
        for character in cast.characters
    }
    clusters = cluster(sorted(known), _RADIUS)
    return {who: frozenset(clusters[surname] for surname in own) for who, own in borne.items() if own}


def _last_word(alias: str) -> tuple[str, ...]:
    """Unless it may be a given name."""
    name = parse_name(alias)
    return name.words[-1:] if len(name.words) > 1 or name.has_title("plain", "married", "single") else ()
