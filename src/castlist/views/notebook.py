"""What a notebook shows for an analysis."""

from castlist.doc.analysis import Record
from castlist.views.pages import TEMPLATES
from castlist.views.palette import PALETTE
from castlist.views.wording import fill, tie_sentence

_LEADS, _TIES = 12, 3


def render_summary(analysis: Record) -> str:
    leads = {character.id: character for character in analysis.characters[:_LEADS]}
    ties = [each for each in analysis.relations if {each.a, each.b} <= leads.keys() and each.type != "acquaintance"]
    ties.sort(key=lambda each: -each.confidence)
    rows = [
        {
            "character": character,
            "colour": colour,
            "bars": [count / max(character.mentions_by_chapter) for count in character.mentions_by_chapter],
            "ties": [
                fill(tie_sentence(each, leads[each.a].gender), leads[each.a].name, leads[each.b].name)
                for each in ties
                if character.id in (each.a, each.b)
            ][:_TIES],
        }
        for character, colour in zip(leads.values(), PALETTE, strict=False)
    ]
    return TEMPLATES.get_template("notebook.html").render(analysis=analysis, rows=rows)
