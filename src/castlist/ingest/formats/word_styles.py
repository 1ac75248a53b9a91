"""The formatting of a docx that bears on its text, with what each style inherits."""

import re
from dataclasses import dataclass, replace

from lxml import etree

_HEADING_NAME = re.compile(r"heading ?([1-9])$|(?:\w+ )?chapter[ _-]?(?:title|head|heading|name|number)?$")
_BODY_TEXT = 9  # the outline level that means "none"
_LONGEST_INHERITANCE = 10  # Styles can be based on each other in a ring.


@dataclass(frozen=True)
class Style:
    name: str = ""  # in lower case
    level: int = 0  # as a heading
    is_hidden: bool = False
    is_drop_capital: bool = False
    list_id: int = 0  # of its automatic numbering
    list_level: int = 0


def child(element: etree._Element | None, *path: str) -> etree._Element | None:
    """As `find` with names in any namespace, which is several times slower."""
    for name in path:
        element = None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def attribute(element: etree._Element | None, name: str = "val") -> str:
    """An attribute in the element's own namespace, or nothing."""
    return "" if element is None else str(element.get(f"{element.tag.partition('}')[0]}}}{name}", ""))


def number(element: etree._Element | None, default: int, name: str = "val") -> int:
    value = attribute(element, name)
    return int(value) if value.isdecimal() and len(value) < 10 else default


def is_on(switch: etree._Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


class Styles:
    def __init__(self, root: etree._Element) -> None:
        self._elements = {attribute(style, "styleId"): style for style in root.iterfind("{*}style")}
        self._styles = {key: self._inherit(key, _LONGEST_INHERITANCE) for key in self._elements}

    def of_paragraph(self, paragraph: etree._Element) -> Style:
        """Its style, with its own formatting laid over that."""
        if (properties := child(paragraph, "pPr")) is None:
            return Style()
        key = attribute(child(properties, "pStyle"))
        return _formatted(self._styles.get(key) or _named(Style(), key), properties)

    def hides(self, run: etree._Element, paragraph_style: Style) -> bool:
        if (properties := child(run, "rPr")) is None:
            return paragraph_style.is_hidden
        if (switch := child(properties, "vanish")) is not None:
            return is_on(switch)
        return paragraph_style.is_hidden or self._styles.get(attribute(child(properties, "rStyle")), Style()).is_hidden

    def _inherit(self, key: str, steps_left: int) -> Style:
        element = self._elements.get(key)
        if element is None or not steps_left:
            return Style()
        base = self._inherit(attribute(child(element, "basedOn")), steps_left - 1)
        style = _named(base, attribute(child(element, "name")) or key)
        if (switch := child(element, "rPr", "vanish")) is not None:
            style = replace(style, is_hidden=is_on(switch))
        properties = child(element, "pPr")
        return style if properties is None else _formatted(style, properties)


def _named(base: Style, name: str) -> Style:
    """Word knows its heading styles by name, whether or not they state an outline level."""
    heading = _HEADING_NAME.match(name.lower())
    return replace(base, name=name.lower(), level=int(heading[1] or base.level or 1) if heading else base.level)


def _formatted(style: Style, properties: etree._Element) -> Style:
    if (outline := number(child(properties, "outlineLvl"), _BODY_TEXT)) < _BODY_TEXT:
        style = replace(style, level=outline + 1)
    if attribute(child(properties, "framePr"), "dropCap") in ("drop", "margin"):
        style = replace(style, is_drop_capital=True)
    if (numbering := child(properties, "numPr")) is not None:
        list_id = number(child(numbering, "numId"), style.list_id)
        style = replace(style, list_id=list_id, list_level=number(child(numbering, "ilvl"), style.list_level))
    return style
