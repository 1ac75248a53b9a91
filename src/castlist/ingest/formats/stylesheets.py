"""What a book's CSS hides."""

import re
from collections.abc import Iterable

HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.I)
_ONE_CLASS = re.compile(r"\w*\.([\w-]+)")


def hidden_classes(sheets: Iterable[str]) -> frozenset[str]:
    """The classes, in lower case, that are hidden wherever they stand and on every medium."""
    classes = set()
    for sheet in filter(HIDING.search, sheets):
        import tinycss2

        for rule in tinycss2.parse_stylesheet(sheet):
            if rule.type == "qualified-rule" and HIDING.search(_without_blocks(rule.content)):
                selectors = _without_blocks(rule.prelude).lower().split(",")
                classes |= {match[1] for selector in selectors if (match := _ONE_CLASS.fullmatch(selector.strip()))}
    return frozenset(classes)


def _without_blocks(tokens: Iterable[object]) -> str:
    """The tokens as text, with a question mark for each bracket or function, and without comments."""
    return "".join(str(getattr(token, "value", "?")) for token in tokens if getattr(token, "type", "") != "comment")
