"""The numbers that Word puts before paragraphs, which the text of a docx does not hold."""

import re
from collections import defaultdict

from lxml import etree

from castlist.ingest.formats.word_styles import attribute, child, number

_COUNTER = re.compile(r"%([1-9])")
_LONGEST_LABEL = 100
_NO_FORMAT = etree.Element("lvl")


class Numbers:
    """Counts the paragraphs of each list as they come. Every number is written in digits."""

    def __init__(self, root: etree._Element) -> None:
        definitions = {number(each, -1, "abstractNumId"): each for each in root.iterfind("{*}abstractNum")}
        self._lists = {number(each, -1, "numId"): each for each in root.iterfind("{*}num")}
        self._definition_of = {key: number(child(each, "abstractNumId"), -1) for key, each in self._lists.items()}
        self._levels = {key: _by_level(each, "{*}lvl") for key, each in definitions.items()}
        self._counts: dict[int, dict[int, int]] = defaultdict(dict)  # by definition, which lists share, and level
        self._begun: set[tuple[int, int]] = set()

    def next_label(self, list_id: int, level: int) -> str:
        """Such as "Chapter 3" or "3.", or the bare count where the list gives no wording. Nothing for list 0."""
        if not list_id:
            return ""
        definition = self._definition_of.get(list_id, -1)
        override = _by_level(self._lists[list_id], "{*}lvlOverride").get(level) if list_id in self._lists else None
        own_format = None if override is None else child(override, "lvl")
        form = self._levels.get(definition, {}).get(level, _NO_FORMAT) if own_format is None else own_format
        earlier = self._counts[definition]
        count = earlier[level] + 1 if level in earlier else number(child(form, "start"), 1)
        if override is not None and (list_id, level) not in self._begun:
            count = number(child(override, "startOverride"), count)
        self._begun.add((list_id, level))
        counts = self._counts[definition] = {outer: earlier[outer] for outer in earlier if outer < level} | {
            level: count
        }
        wording = attribute(child(form, "lvlText"))[:_LONGEST_LABEL]
        if not _COUNTER.search(wording):
            return str(count)
        return _COUNTER.sub(lambda match: str(counts.get(int(match[1]) - 1, 1)), wording).strip()


def _by_level(parent: etree._Element, tag: str) -> dict[int, etree._Element]:
    return {number(each, 0, "ilvl"): each for each in parent.iterfind(tag)}
