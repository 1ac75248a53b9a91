"""The short passages that a report keeps when it may not hold the book."""

from collections.abc import Iterator

from castlist.doc.spans import Span
from castlist.views.analysis import Analysis

LARGEST_SHARE = 0.05  # of the text
LONGEST = 240  # characters in a row
_AROUND_A_NAME = 60


def choose_excerpts(analysis: Analysis) -> list[Span]:
    """In the order of the text. No two touch, so none can run on past the limit."""
    text, room = analysis.text, int(LARGEST_SHARE * len(analysis.text))
    taken, chosen = bytearray(len(text)), []
    for _, _, span in sorted(_wanted(analysis)):
        end = span.end if span.end - span.start <= LONGEST else text.rfind(" ", span.start, span.start + LONGEST)
        if 0 < end - span.start <= room and taken.find(1, max(0, span.start - 2), end + 2) < 0:
            taken[span.start : end] = b"\1" * (end - span.start)
            chosen.append(Span(span.start, end))
            room -= end - span.start
    return sorted(chosen)


def _wanted(analysis: Analysis) -> Iterator[tuple[int, int, Span]]:
    """Each passage with its turn: the leading characters' come first, and a claim's best before its others."""
    rank = {character.id: index + 1 for index, character in enumerate(analysis.characters)}
    claims = [(each, each.evidence) for relation in analysis.relations for each in relation.history]
    for claim, passages in [*claims, *((each, each.evidence) for each in analysis.own_relations)]:
        for index, each in enumerate(passages):
            yield max(rank[claim.a], rank[claim.b]) * (1 + 2 * index), 0, Span(each.start, each.end)
    for point in analysis.turning_points:
        yield from ((2 * max(rank[point.a], rank[point.b]), 1, each) for each in point.passages)
    text = analysis.text
    firsts = {(e.character, text[e.start : e.end]): e for e in reversed(analysis.mentions) if e.kind == "name"}
    for name in firsts.values():
        start = text.find(" ", max(0, name.start - _AROUND_A_NAME), name.start) + 1 or name.start
        end = max(name.end, text.rfind(" ", name.end, name.end + _AROUND_A_NAME))
        yield 2 * rank[name.character], 2, Span(start, end)
