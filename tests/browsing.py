"""A walk through the report."""

import re

from playwright.sync_api import expect

VIEWS = ["Overview", "Characters", "Network", "Families", "Pairs", "Trajectories", "Text", "Corrections"]


def tour(page, views=VIEWS):
    """Each view's words, after a step into each of its charts."""
    seen = {}
    for view in views:
        page.locator("nav").get_by_text(view).click()
        expect(page.locator("nav [aria-current]")).to_have_text(view)
        seen[view] = page.locator("main").text_content()
        for chart in page.locator(".chart svg").all():
            assert "NaN" not in chart.inner_html()
            for key in ("ArrowRight", "ArrowDown"):
                chart.press(key)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
        assert not re.search(r"undefined|NaN|\[object|\bnull\b|\bfalse\b", seen[view]) or view == "Text"
    return seen
