"""What a reader needs in order to check the cast and correct it."""

from collections.abc import Mapping

from castlist.doc.people import Character
from castlist.doc.spans import Spans
from castlist.doc.ties import Contradiction
from castlist.relations.roles import tie_word
from castlist.views.analysis import Analysis

_INTRODUCTION = """\
# The least certain decisions about names, those that affect the most mentions first.
# If one is wrong, copy the line under it into corrections.txt and analyse the book again.
"""


def render_review(analysis: Analysis) -> str:
    characters = {character.id: character for character in analysis.characters}
    entries = [_INTRODUCTION]
    for doubt in analysis.doubts:
        name = characters[doubt.character].name
        remedy = f"merge: {doubt.alias} -> {doubt.likely}" if doubt.likely else f"split: {doubt.alias}"
        entries.append(f"# {doubt.alias} ({doubt.mentions}) is in the entry {name}: {doubt.reason}\n{remedy}\n")
    entries += ["# Statements that contradict each other\n"] if analysis.contradictions else []
    entries += [_contradiction(analysis, characters, each) for each in analysis.contradictions]
    entries.append("# The whole cast\n")
    entries += [
        f"# {character.name}: {', '.join(f'{alias} ({count})' for alias, count in character.aliases.items())}"
        for character in analysis.characters
    ]
    return "\n".join(entries) + "\n"


def _contradiction(analysis: Analysis, characters: Mapping[str, Character], contradiction: Contradiction) -> str:
    lines, chapters = [], Spans.over(analysis.chapters)
    for side in (contradiction.held, contradiction.stated):
        a, b = characters[side.a], characters[side.b]
        lines.append(f"# {a.name} is the {tie_word(side.type, a.gender)} of {b.name}:")
        for each in side.evidence:
            title = analysis.chapters[int(chapters.locate(each.start))].title
            lines.append(f"#   {title}: {' '.join(analysis.text[each.start : each.end].split())}")
    return "\n".join(lines) + "\n"
