"""Households by surname: DBSCAN again, with a radius wide enough for Orlov and Orlova."""

from castlist.cast.clustering import cluster
from castlist.cast.model import Cast

_RADIUS = 0.16


def surname_clusters(cast: Cast) -> dict[str, int]:
    """The cluster of each character whose surname is known, by id."""
    surnames = {character.id: character.surname for character in cast.characters if character.surname}
    clusters = cluster(surnames.values(), _RADIUS)
    return {character: clusters[surname] for character, surname in surnames.items()}
