"""HTML, and the XHTML inside an EPUB. It is read as a stream of tags: no tree is built, nothing is fetched."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from lxml import etree

from castlist.english.words import word_set
from castlist.ingest.document import Block, Document
from castlist.ingest.formats.text import decode, parse_text
from castlist.ingest.limits import DEEPEST_HTML, check_limit

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_PICTURE = re.compile(r"\.(jpe?g|png|gif|svg|webp)$", re.I)
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
_NOTE_MARK = re.compile(r"[\s\d*†‡\[\](),]*")
_SPACE = re.compile(r"[ \t\r\n\f]+")


def read_html(data: bytes) -> Document:
    return parse_html(decode(data)).document()


def parse_html(markup: str) -> "Page":
    page = Page()
    if markup.strip():
        etree.fromstring(markup.encode(), etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True))
    return page


@dataclass
class _Element:
    tag: str
    is_skipped: bool
    is_link: bool
    is_preformatted: bool
    level: int
    first_piece: int


@dataclass
class Page:
    """Collects blocks as the parser calls `start`, `data` and `end`."""

    blocks: list[Block] = field(default_factory=list)
    anchors: dict[str, int] = field(default_factory=dict)  # each id, and the block at or after it
    title: str = ""
    author: str | None = None
    _open: list[_Element] = field(default_factory=lambda: [_Element("", False, False, False, 0, 0)])
    _pieces: list[str] = field(default_factory=list)
    _has_own_words: bool = False  # outside links

    def document(self) -> Document:
        return Document(tuple(self.blocks), " ".join(self.title.split()) or None, self.author)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        check_limit(len(self._open), DEEPEST_HTML, "levels of nesting")
        parent = self._open[-1]
        if not parent.is_skipped and tag in word_set("html_blocks"):
            self._finish_block()
        elif not parent.is_skipped and tag in ("br", "td", "th"):
            self._pieces.append("\n" if tag == "br" else " ")
        if tag == "meta" and attributes.get("name", "").lower() in ("author", "dc.creator"):
            self.author = attributes.get("content")
        if anchor := attributes.get("id") or attributes.get("name"):
            self.anchors.setdefault(anchor, len(self.blocks))
        self._open.append(
            _Element(
                tag,
                is_skipped=parent.is_skipped or _is_not_story(tag, attributes),
                is_link=parent.is_link or (tag == "a" and "href" in attributes),
                is_preformatted=parent.is_preformatted or tag == "pre",
                level=_HEADINGS.get(tag, parent.level if tag not in ("p", "div") else 0),
                first_piece=len(self._pieces),
            )
        )

    def data(self, text: str) -> None:
        element = self._open[-1]
        if element.tag == "title" and self._open[-2].tag == "head":
            self.title += text
        elif not element.is_skipped:
            self._pieces.append(text if element.is_preformatted else _SPACE.sub(" ", text))
            self._has_own_words |= not element.is_link and any(map(str.isalpha, text))

    def end(self, tag: str) -> None:
        element = self._open[-1]
        if tag in word_set("html_blocks") and not element.is_skipped:
            self._finish_block()
        elif self._is_note_mark(element):
            del self._pieces[element.first_piece :]
        if len(self._open) > 1:
            self._open.pop()

    def _is_note_mark(self, element: _Element) -> bool:
        """A number or a sign after some words, raised or made a link."""
        is_set_apart = element.tag == "sup" or (element.tag == "a" and element.is_link)
        if not (is_set_apart and self._has_own_words):
            return False
        return _NOTE_MARK.fullmatch("".join(self._pieces[element.first_piece :])) is not None

    def close(self) -> None:
        self._finish_block()

    def _finish_block(self) -> None:
        element, text = self._open[-1], "".join(self._pieces)
        is_contents_line = not self._has_own_words and not element.level and any(map(str.isalpha, text))
        self._pieces.clear()
        self._has_own_words = False
        if not text.strip() or is_contents_line:
            return
        if element.is_preformatted:
            self.blocks += parse_text(text).blocks
            return
        lines = "\n".join(line.strip() for line in text.strip().split("\n"))
        parts = [re.sub("\n+", "\n", lines)] if element.level else re.split("\n\n+", lines)
        self.blocks += [Block(part, element.level) for part in parts]


def _is_not_story(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag in word_set("html_skipped_tags"):
        return True
    if not attributes:
        return False
    roles = " ".join(attributes.get(name, "") for name in ("epub:type", "role", "class"))
    kinds = attributes.get("epub:type", "")
    return bool(
        ("frontmatter" in kinds and tag != "body" and "prologue" not in kinds)
        or not word_set("html_skipped_roles").isdisjoint(roles.lower().replace("doc-", "").split())
        or "hidden" in attributes
        or _HIDDEN.search(attributes.get("style", ""))
        or _PICTURE.search(attributes.get("href", ""))
    )
