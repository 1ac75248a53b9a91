"""The character networks: who talks with whom in a stretch of chapters, and who is what to whom."""

from collections.abc import Container, Iterable, Sequence

import networkx

from castlist.doc.interactions import Interaction
from castlist.doc.people import Character
from castlist.doc.ties import Relation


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


def build_ties(
    characters: Sequence[Character], relations: Iterable[Relation], category: str | None
) -> networkx.MultiDiGraph:
    ties = [tie for relation in relations for tie in relation.history if category in (None, tie.category)]
    graph, tied = networkx.MultiDiGraph(), {who for tie in ties for who in (tie.a, tie.b)}
    graph.add_nodes_from((each.id, {"label": each.name}) for each in characters if each.id in tied)
    for tie in ties:
        chapters = {"first_chapter": tie.chapters[0], "last_chapter": tie.chapters[-1]}
        graph.add_edge(tie.a, tie.b, tie.type, category=tie.category, confidence=tie.confidence, **chapters)
    return graph
