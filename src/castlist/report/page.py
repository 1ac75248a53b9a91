"""Fill the page's template, with its style, scripts and data inline."""

from collections.abc import Mapping
from dataclasses import asdict
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from castlist.analysis import Analysis
from castlist.relations.model import Claim
from castlist.relations.roles import tie_word
from castlist.report.palette import PALETTE

_SCRIPTS = ("story.js", "passage.js", "cast.js", "charts.js", "relations.js")
_TEMPLATES = Environment(loader=PackageLoader("castlist.report", ""), autoescape=True, undefined=StrictUndefined)


def render_report(analysis: Analysis) -> str:
    return _TEMPLATES.get_template("page.html").render(
        analysis=analysis,
        words=len(analysis.text.split()),
        story=_story(analysis),
        style=_asset("castlist.report", "page.css"),
        plotly=_asset("plotly", "package_data/plotly.min.js"),
        scripts=[_asset("castlist.report", name) for name in _SCRIPTS],
    )


def _asset(package: str, name: str) -> Markup:
    return Markup(files(package).joinpath(name).read_text(encoding="utf-8"))


def _story(analysis: Analysis) -> dict[str, object]:
    """What the scripts read. Mentions are the bulk of it, so they go as bare triples."""
    rank = {character.id: index for index, character in enumerate(analysis.characters)}
    genders = {character.id: character.gender for character in analysis.characters}
    return {
        "text": analysis.text,
        "books": [asdict(book) for book in analysis.books],
        "chapters": [asdict(chapter) for chapter in analysis.chapters],
        "characters": [
            asdict(character) | {"aliases": list(character.aliases.items())} for character in analysis.characters
        ],
        "doubts": [asdict(doubt) for doubt in analysis.doubts],
        "mentions": [(mention.start, mention.end, rank[mention.character]) for mention in analysis.mentions],
        "palette": PALETTE,
        "relations": [_worded(each, genders) for each in analysis.relations],
        "contradictions": [
            {side: _worded(claim, genders) for side, claim in vars(each).items()} for each in analysis.contradictions
        ],
        "ownRelations": [_worded(each, genders) for each in analysis.own_relations],
        "turningPoints": [
            asdict(each) for each in sorted(analysis.turning_points, key=lambda each: max(rank[each.a], rank[each.b]))
        ],
        "trajectories": asdict(analysis.trajectories),
    }


def _worded(claim: Claim, genders: Mapping[str, str | None]) -> dict[str, object]:
    """The claim and those inside it, each with the word that a reader would use."""
    word = tie_word(claim.type, genders[claim.a], getattr(claim, "qualifier", None))
    fields: dict[str, Any] = {**vars(claim), "word": word}
    inner = {
        name: [_worded(each, genders) for each in fields[name]]
        for name in ("history", "follows_from")
        if name in fields
    }
    return fields | inner | {"evidence": list(map(vars, fields.get("evidence", ())))}
