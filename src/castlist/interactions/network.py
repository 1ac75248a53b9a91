"""The character network of a stretch of chapters."""

from collections.abc import Container, Iterable, Sequence

import networkx

from castlist.cast.model import Character
from castlist.interactions.model import Interaction


def build_network(
    characters: Sequence[Character], interactions: Iterable[Interaction], chapters: Container[int]
) -> networkx.Graph:
    """Those who interact in the chapters. Communities are numbered from that of the most mentioned character."""
    weights: dict[tuple[str, str], float] = {}
    for each in interactions:
        if each.chapter in chapters:
            weights[each.a, each.b] = weights.get((each.a, each.b), 0.0) + each.strength
    graph, present = networkx.Graph(), {who for pair in weights for who in pair}
    graph.add_nodes_from((each.id, {"label": each.name}) for each in characters if each.id in present)
    graph.add_weighted_edges_from((a, b, round(weight, 2)) for (a, b), weight in weights.items())
    order = {who: index for index, who in enumerate(graph)}
    groups = networkx.community.louvain_communities(graph, seed=0) if weights else []
    centrality = networkx.pagerank(graph, max_iter=1000)
    for number, group in enumerate(sorted(groups, key=lambda group: min(map(order.__getitem__, group)))):
        for who in group:
            strength = round(graph.degree(who, weight="weight"), 2)
            graph.nodes[who].update(strength=strength, centrality=round(centrality[who], 5), community=number)
    return graph
