"""Fill the page's template, with its style, scripts and data inline."""

from dataclasses import asdict
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from castlist.analysis import Analysis
from castlist.relations.roles import tie_word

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
    return {
        "text": analysis.text,
        "books": [asdict(book) for book in analysis.books],
        "chapters": [asdict(chapter) for chapter in analysis.chapters],
        "characters": [
            asdict(character) | {"aliases": list(character.aliases.items())} for character in analysis.characters
        ],
        "doubts": [asdict(doubt) for doubt in analysis.doubts],
        "mentions": [(mention.start, mention.end, rank[mention.character]) for mention in analysis.mentions],
        "relations": [
            asdict(each) | {"word": tie_word(each.type, analysis.characters[rank[each.a]].gender, each.qualifier)}
            for each in analysis.relations
        ],
        "trajectories": asdict(analysis.trajectories),
    }
