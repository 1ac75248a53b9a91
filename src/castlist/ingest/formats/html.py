"""HTML, and the XHTML inside an EPUB. It is read as a stream of tags: no tree is built, nothing is fetched."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape

from lxml import etree

from castlist.doc.omissions import Reason
from castlist.english.words import word_set
from castlist.ingest.document import Block, Document, left_out
from castlist.ingest.formats.html_roles import Role, role_of
from castlist.ingest.formats.stylesheets import hidden_selectors
from castlist.ingest.formats.text import decode, parse_text
from castlist.ingest.headings import is_headed, parse_heading
from castlist.ingest.limits import DEEPEST_HTML, check_limit
from castlist.ingest.line_breaks import reflow
from castlist.ingest.notes import raised
from castlist.ingest.prose import is_prose

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_NOTE_MARK = re.compile(r"[\s\d*†‡\[\](),]*|\[[a-z]{1,2}\]")
_INITIAL = re.compile(r"""["'“‘]?[A-Z]""")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_LONGEST_MARK = 8  # characters
_LONGEST_LINK = 80  # words
_MOST_NESTED_ROLES = 8  # Each is checked against all that it holds, so deeper ones are passed over.


def read_html(data: bytes) -> Document:
    return parse_html(decode(data)).document()


def parse_html(markup: str, hidden: frozenset[str] = frozenset()) -> "Page":
    """`hidden` are the selectors by which style sheets outside the markup hide text."""
    collector = _Collector(hidden)
    if markup.strip():
        markup = _CDATA.sub(lambda section: escape(section[1]), markup)  # HTML would take it for a comment.
        etree.fromstring(markup.encode(), etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True))
    return collector.page


@dataclass
class Page:
    blocks: list[Block] = field(default_factory=list)  # An empty paragraph is an empty block.
    anchors: dict[str, int] = field(default_factory=dict)  # each id, and the block at or after it
    title: str = ""
    author: str | None = None

    def document(self) -> Document:
        return Document(reflow(self.blocks), " ".join(self.title.split()) or None, self.author)


@dataclass
class _Element:
    tag: str = ""
    role: Role | None = None
    open_roles: int = 0
    is_skipped: bool = False
    anchor: str | None = None
    target: str = ""  # the anchor that it links to
    is_link: bool = False
    is_drop_capital: bool = False  # in a box of its own, before its paragraph
    is_preformatted: bool = False
    level: int = 0
    first_block: int = 0
    first_piece: int = 0


class _Collector:
    """Fills a page as the parser calls `start`, `data` and `end`."""

    def __init__(self, hidden: frozenset[str]) -> None:
        self.page = Page()
        self._hidden = hidden
        self._open = [_Element()]
        self._pieces: list[str] = []  # of the paragraph that is being read
        self._asides: list[Block] = []  # what is left out of it
        self._has_own_words = False  # outside links
        self._link_lines: list[Block] = []
        self._marks: set[str] = set()  # the anchors of short links in running text
        self._is_note = False
        self._follows_picture = False
        self._initial = ""  # a letter set as a picture or in a box, which waits for the rest of its word

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        check_limit(len(self._open), DEEPEST_HTML, "levels of nesting")
        parent = self._open[-1]
        if tag == "meta" and attributes.get("name", "").lower() in ("author", "dc.creator"):
            self.page.author = attributes.get("content")
        if not parent.is_skipped:
            self._mark_start(tag, attributes)
        if anchor := attributes.get("id") or attributes.get("name"):
            self.page.anchors.setdefault(anchor, len(self.page.blocks))
        role = role_of(tag, attributes, self._hidden) if parent.open_roles < _MOST_NESTED_ROLES else None
        self._open.append(
            _Element(
                tag,
                role,
                open_roles=parent.open_roles + bool(role),
                is_skipped=parent.is_skipped or tag in word_set("html_skipped_tags"),
                anchor=anchor,
                target=attributes.get("href", "").partition("#")[2],
                is_drop_capital=tag == "div" and "drop" in attributes.get("class", "").lower(),
                is_link=parent.is_link or (tag == "a" and "href" in attributes),
                is_preformatted=parent.is_preformatted or tag == "pre",
                level=_HEADINGS.get(tag, parent.level if tag not in ("p", "div") else 0),
                first_block=len(self.page.blocks),
                first_piece=len(self._pieces),
            )
        )

    def _mark_start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in word_set("html_blocks"):
            self._finish_block()
        elif tag in ("br", "td", "th"):
            self._pieces.append("\n" if tag == "br" else " ")
        elif tag == "img":
            self._read_picture(attributes.get("alt", "").strip())

    def _read_picture(self, description: str) -> None:
        heading = parse_heading(0, Block(description))
        if _INITIAL.fullmatch(description):
            self._initial = description
        elif heading and heading.is_chapter and not heading.has_title and self._open[-1].level:
            self._pieces.append(f"{description}\n")
        else:
            self._follows_picture = bool(self.page.blocks)

    def data(self, text: str) -> None:
        element = self._open[-1]
        if element.tag == "title" and self._open[-2].tag == "head":
            self.page.title += text
        elif element.tag == "style":
            self._hidden |= hidden_selectors([text])
        elif element.is_drop_capital and _INITIAL.fullmatch(text.strip()):
            self._initial = text.strip()
        elif not element.is_skipped:
            if self._initial and text.strip() and not element.role:
                text, self._initial = _with_initial(self._initial, text), ""
            self._pieces.append(text if element.is_preformatted else _SPACE.sub(" ", text))
            self._has_own_words |= not element.is_link and any(map(str.isalpha, text))

    def end(self, tag: str) -> None:
        element = self._open[-1]
        if element.is_skipped:
            pass
        elif tag in word_set("html_blocks") or len(self.page.blocks) > element.first_block:
            self._end_blocks(element)
        elif element.role or tag == "sup" or (tag == "a" and element.is_link):
            self._end_phrase(element)
        if len(self._open) > 1:
            self._open.pop()

    def _end_blocks(self, element: _Element) -> None:
        blocks, first = self.page.blocks, element.first_block
        if element.role or element.tag in word_set("html_blocks"):
            self._finish_block()
        if element.tag == "p" and len(blocks) == first:
            blocks.append(Block(""))
        if element.role and element.role.fits(blocks[first:]):
            if element.role.reason == Reason.NOTE and first and is_headed(blocks[first - 1], "note_labels"):
                first -= 1
            blocks[first:] = left_out(blocks[first:], element.role.reason)

    def _end_phrase(self, element: _Element) -> None:
        """Takes out what is set inside a paragraph and is no part of it."""
        text, role = "".join(self._pieces[element.first_piece :]), element.role
        if element.target and len(text) <= _LONGEST_MARK:
            self._follow_mark(element)
        is_page_number = role is not None and role.is_page_number
        if not is_page_number and self._is_note_mark(element, text):
            self._pieces[element.first_piece :] = [raised(text)]
        elif role and role.fits([Block(text)]):
            del self._pieces[element.first_piece :]
            if not is_page_number and len(text.strip()) > 2:
                self._asides.append(Block(text, omitted=role.reason))

    def _follow_mark(self, link: _Element) -> None:
        """A paragraph that opens with a link back to a mark is that mark's note, or a comment."""
        if not self._has_own_words:
            self._is_note |= link.target in self._marks and not link.level
        elif link.anchor:
            self._marks.add(link.anchor)

    def _is_note_mark(self, element: _Element, text: str) -> bool:
        """A number or a sign that is raised, or made a link and set in brackets or close against a word."""
        if not _NOTE_MARK.fullmatch(text):
            return False
        if element.tag == "sup" or (element.role and element.role.reason == Reason.NOTE):
            return True
        before = self._pieces[element.first_piece - 1] if 0 < element.first_piece <= len(self._pieces) else " "
        return self._has_own_words and not (text.isdecimal() and before[-1:].isspace())

    def close(self) -> None:
        """Lines that are all link lead somewhere, unless they are prose or a chapter's own heading."""
        self._finish_block()
        links = set(self._link_lines)
        written = [(index, block) for index, block in enumerate(self.page.blocks) if block.words]
        for place, (index, block) in enumerate(written):
            if block in links:
                is_listed = sum(other in links for _, other in written[max(0, place - 1) : place + 2]) > 1
                if is_listed or "\n" in block.text or not (is_prose(block) or parse_heading(0, block)):
                    self.page.blocks[index] = Block(block.text, omitted=Reason.NAVIGATION)

    def _finish_block(self) -> None:
        element, text = self._open[-1], "".join(self._pieces)
        if text.strip() and element.is_preformatted:
            self.page.blocks += parse_text(text).blocks
        elif text.strip():
            lines = "\n".join(line.strip() for line in text.strip().split("\n"))
            block = Block(lines, element.level, Reason.NOTE if self._is_note else None, self._follows_picture)
            self.page.blocks.append(block)
            self._follows_picture = False
            if not self._has_own_words and not element.level and _is_line_of_words(block):
                self._link_lines.append(block)
        self.page.blocks += self._asides
        self._pieces, self._asides, self._has_own_words, self._is_note = [], [], False, False


def _is_line_of_words(block: Block) -> bool:
    """Whether the block could be an entry in a list of links, or such a list with line breaks."""
    is_short = all(len(line.split()) <= _LONGEST_LINK for line in block.text.split("\n"))
    return is_short and any(map(str.isalpha, block.text))


def _with_initial(initial: str, text: str) -> str:
    """The text after a pictured letter, with that letter unless the text repeats it or has no need of it."""
    first_word = text.split()[0]
    if text[0] == " " and initial[-1] in "AIO" and first_word.islower() and len(first_word) > 1:
        return initial + text
    is_rest_of_word = first_word[0].islower() or (first_word.isupper() and not first_word.startswith(initial))
    return initial + text.lstrip() if is_rest_of_word or first_word[0] in "'’" else text
