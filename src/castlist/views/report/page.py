"""Fill the page's template, with its style, scripts and data inline."""

import json
import re
from collections.abc import Iterable
from importlib.resources import files

from markupsafe import Markup

from castlist.views.analysis import Analysis
from castlist.views.pages import TEMPLATES
from castlist.views.palette import DARK_PALETTE, PALETTE
from castlist.views.report.story import story_of

_STYLES = ("base", "views", "charts")
# They share one scope, so what runs on loading comes after what it needs.
_SCRIPTS = (
    *("dom", "book", "edits", "known", "route", "passages", "ties"),
    *(f"charts/{name}" for name in ("frame", "timeline", "presence", "network", "generations", "tree", "paths")),
    *(f"views/{name}" for name in ("overview", "character", "network", "families", "pair", "trajectories")),
    *(f"views/{name}" for name in ("text", "search", "corrections")),
    "app",
)


def render_report(analysis: Analysis, *, full_text: bool | None = None) -> str:
    """The report as one page. Without the full text it holds only short passages; by default the settings say."""
    story = story_of(analysis, full_text=analysis.settings.full_text if full_text is None else full_text)
    data = json.dumps(story, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")  # no tag can form
    return TEMPLATES.get_template("page.html").render(
        analysis=analysis,
        story=Markup(data),
        style=page_style(),
        script=_joined(f"scripts/{name}.js" for name in _SCRIPTS),
    )


def holds_full_text(page: bytes) -> bool | None:
    """Whether a report has the whole book in it; None if it is no report, or too damaged to tell."""
    setting = re.search(rb'"fullText":(true|false)', page)  # Inside a string, the marks would be escaped.
    return setting[1] == b"true" if setting else None


def page_style() -> Markup:
    light, dark = ("".join(f"--c{n}:{c};" for n, c in enumerate(colours)) for colours in (PALETTE, DARK_PALETTE))
    return Markup(f":root{{{light}}}:root.dark{{{dark}}}\n") + _joined(f"styles/{name}.css" for name in _STYLES)


def _joined(names: Iterable[str]) -> Markup:
    return Markup(
        "\n".join(files("castlist.views.report").joinpath(name).read_text(encoding="utf-8") for name in names)
    )
