"""What the figures share."""

from html import escape

from castlist.errors import CastlistError
from castlist.views.analysis import Analysis
from castlist.views.palette import PALETTE, colour_of

TEMPLATE = "simple_white"


def leads(analysis: Analysis, count: int) -> list[str]:
    """As subjects, which no word can be mistaken for."""
    if not analysis.characters:
        raise CastlistError("The analysis has no characters to draw.")
    return [f"@{character.id}" for character in analysis.characters[:count]]


def look(analysis: Analysis, subject: str, index: int = 0) -> tuple[str, str]:
    """A name that Plotly will not read as HTML, and a colour: a character's is the report's."""
    for rank, character in enumerate(analysis.characters):
        if character.id == subject.removeprefix("@"):
            return escape(character.name, quote=False), colour_of(rank)
    return escape(subject, quote=False), PALETTE[-2 - index % (len(PALETTE) - 1)]
