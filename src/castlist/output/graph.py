"""The character network as a graph file."""

import io

import networkx

from castlist.analysis import Analysis


def to_graphml(analysis: Analysis) -> bytes:
    """Characters as nodes. An edge's weight is the pair's interaction over the whole book."""
    graph = networkx.Graph()
    for character in analysis.characters:
        gender = character.gender or "unknown"
        graph.add_node(character.id, label=character.name, gender=gender, mentions=character.mentions)
    graph.update(analysis.explore.network())
    for relation in analysis.relations:
        graph.add_edge(
            relation.a, relation.b, relation=relation.type, confidence=relation.confidence, bearer=relation.a
        )
    file = io.BytesIO()
    networkx.write_graphml_xml(graph, file)
    return file.getvalue()
