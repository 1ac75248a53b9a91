"""What a reader needs in order to check the cast and correct it."""

from importlib.resources import files

from castlist.analysis import Analysis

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
    entries.append("# The whole cast\n")
    entries += [
        f"# {character.name}: {', '.join(f'{alias} ({count})' for alias, count in character.aliases.items())}"
        for character in analysis.characters
    ]
    return "\n".join(entries) + "\n"


def blank_corrections() -> str:
    return files("castlist.corrections").joinpath("blank.txt").read_text(encoding="utf-8")
