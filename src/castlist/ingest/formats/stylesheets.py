"""What a book's CSS hides."""

import re
from collections.abc import Iterable
from typing import Any

HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.I)
_SIMPLE_SELECTOR = re.compile(r"\w*[.#][\w-]+")


def hidden_selectors(sheets: Iterable[str]) -> frozenset[str]:
    """The selectors of one class or id, as ".a", "p.a" and "#a", in lower case, that hide it on every medium."""
    found: set[str] = set()
    for sheet in filter(HIDING.search, sheets):
        import tinycss2

        for rule in tinycss2.parse_stylesheet(sheet):
            if rule.type == "qualified-rule" and HIDING.search(_without_blocks(rule.content)):
                selectors = _without_blocks(rule.prelude).lower().split(",")
                found |= set(filter(_SIMPLE_SELECTOR.fullmatch, map(str.strip, selectors)))
    return frozenset(found)


def _without_blocks(tokens: Iterable[Any]) -> str:
    """The tokens as text, with a question mark for each bracket or function, and without comments."""
    kept = (token for token in tokens if token.type != "comment")
    return "".join(token.serialize() if hasattr(token, "value") else "?" for token in kept)
