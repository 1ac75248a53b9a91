"""The character network as GraphML for the whole book, and as GEXF with a time for each chapter."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

import networkx
from lxml import etree

from castlist.doc.ties import Relation
from castlist.relations.roles import Pair, pair_of
from castlist.views.analysis import Analysis
from castlist.views.palette import colour_of

_GEXF, _VIZ = "http://www.gexf.net/1.2draft", "http://www.gexf.net/1.2draft/viz"
_ATTRIBUTES = {
    ("node", "static"): {"gender": "string", "mentions": "integer"},
    ("node", "dynamic"): {"chapter_mentions": "integer"},
    ("edge", "static"): {"relation": "string", "category": "string", "bearer": "string", "confidence": "double"},
    ("edge", "dynamic"): {"weight": "float", "tone": "double"},
}
_PAGE = (1500, -1000)  # Gephi's y runs upwards.


def to_graphml(analysis: Analysis) -> bytes:
    """Every character as a node. An edge's weight is the pair's interaction over the whole book."""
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


def to_gexf(analysis: Analysis) -> bytes:
    """Time is the chapter, from 1. Written here, since networkx gives whole-number times a format that GEXF lacks."""
    root = etree.Element(f"{{{_GEXF}}}gexf", version="1.2", nsmap={None: _GEXF, "viz": _VIZ})
    meta = _add(root, "meta")
    _add(meta, "creator").text = f"castlist {analysis.version}"
    _add(meta, "description").text = analysis.title
    graph = _add(root, "graph", mode="dynamic", defaultedgetype="undirected", timeformat="integer")
    for (owner, mode), types in _ATTRIBUTES.items():
        declared = _add(graph, "attributes", **{"class": owner, "mode": mode})
        for name, kind in types.items():
            _add(declared, "attribute", id=name, title=name, type=kind)
    talk: dict[Pair, dict[int, float]] = defaultdict(dict)
    for each in analysis.interactions:
        talk[pair_of(each.a, each.b)][each.chapter] = each.strength
    _add_nodes(_add(graph, "nodes"), analysis, talk)
    _add_edges(_add(graph, "edges"), analysis, talk)
    document: bytes = etree.tostring(root, xml_declaration=True, encoding="UTF-8")
    return document


def _add_nodes(nodes: etree.Element, analysis: Analysis, talk: Mapping[Pair, Mapping[int, float]]) -> None:
    places = analysis.explore.places
    talking: dict[str, set[int]] = defaultdict(set)  # An edge may only exist while both its nodes do.
    for pair, chapters in talk.items():
        for who in pair:
            talking[who].update(chapters)
    for rank, character in enumerate(analysis.characters):
        counts, known = character.mentions_by_chapter, talking[character.id]
        present = {chapter: count for chapter, count in enumerate(counts) if count or chapter in known}
        node = _add(nodes, "node", id=character.id, label=character.name)
        fixed = {"gender": character.gender or "unknown", "mentions": character.mentions}
        _add_values(node, fixed, {"chapter_mentions": present}, present)
        colour = colour_of(rank)
        x, y = (round(place * size) for place, size in zip(places[character.id], _PAGE, strict=True))
        _add(node, "color", _VIZ, **dict(zip("rgb", bytes.fromhex(colour[1:]), strict=True)))
        _add(node, "position", _VIZ, x=x, y=y, z=0)


def _add_edges(edges: etree.Element, analysis: Analysis, talk: Mapping[Pair, Mapping[int, float]]) -> None:
    relations = {pair_of(each.a, each.b): each for each in analysis.relations}
    tones: dict[Pair, dict[int, float]] = defaultdict(dict)
    for each in analysis.tones:
        if each.chapter in talk.get(pair := pair_of(each.a, each.b), ()):
            tones[pair][each.chapter] = each.tone
    for number, (pair, strengths) in enumerate(talk.items()):
        edge = _add(edges, "edge", id=number, source=pair[0], target=pair[1], weight=round(sum(strengths.values()), 2))
        _add_values(edge, _tie_values(relations.get(pair)), {"weight": strengths, "tone": tones[pair]}, strengths)


def _tie_values(tie: Relation | None) -> dict[str, object]:
    return (
        {"relation": tie.type, "category": tie.category, "bearer": tie.a, "confidence": tie.confidence} if tie else {}
    )


def _add_values(
    owner: etree.Element,
    fixed: Mapping[str, object],
    changing: Mapping[str, Mapping[int, float]],
    chapters: Iterable[int],
) -> None:
    values = _add(owner, "attvalues")
    for name, value in fixed.items():
        _add(values, "attvalue", **{"for": name}, value=value)
    for name, by_chapter in changing.items():
        for chapter, number in by_chapter.items():
            _add(values, "attvalue", **{"for": name}, value=number, start=chapter + 1, end=chapter + 1)
    spells = _add(owner, "spells")
    for run in _runs(sorted(chapters)):
        _add(spells, "spell", start=run[0] + 1, end=run[-1] + 1)


def _runs(numbers: Sequence[int]) -> Iterator[list[int]]:
    for _, run in groupby(enumerate(numbers), lambda row: row[1] - row[0]):
        yield [number for _, number in run]


def _add(parent: etree.Element, tag: str, space: str = _GEXF, /, **attributes: object) -> etree.Element:
    return etree.SubElement(parent, f"{{{space}}}{tag}", {name: str(value) for name, value in attributes.items()})
