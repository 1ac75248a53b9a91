"""Word's docx, transitional or strict, as it prints with all tracked changes accepted."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from lxml import etree

from castlist.doc.omissions import Reason
from castlist.ingest.document import Block, Document
from castlist.ingest.formats.archive import Archive, damaged, resolve
from castlist.ingest.formats.word_numbers import Numbers
from castlist.ingest.formats.word_styles import Style, Styles, attribute, child, is_on
from castlist.ingest.headings import parse_heading
from castlist.ingest.line_breaks import reflow

_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TITLE_PAGE_STYLES = ("title", "subtitle", "author")
_OMITTED_STYLES = {
    Reason.NAVIGATION: re.compile("toc|table of figures"),
    Reason.CAPTION: re.compile("(image |table )?caption"),
    Reason.NOTE: re.compile("(footnote|endnote|annotation|comment) text"),
}


def read_docx(archive: Archive) -> Document:
    package = _related(archive, "")
    if "officeDocument" not in package or (body := archive.xml(package["officeDocument"]).find("{*}body")) is None:
        raise damaged("it is not a Word document")
    names = package | _related(archive, package["officeDocument"])
    parts = {
        kind: archive.xml(names[kind]) if kind in names else etree.Element("absent")
        for kind in ("styles", "numbering", "footnotes", "endnotes", "core-properties")
    }
    reader = _Reader(body, parts)
    blocks = reflow(list(reader.blocks()))
    title, author = (parts["core-properties"].findtext(f"{{*}}{field}") for field in ("title", "creator"))
    return Document(blocks, reader.title_page.get("title") or title, reader.title_page.get("author") or author)


def _related(archive: Archive, source: str) -> dict[str, str]:
    """The parts that a part refers to, by the last word of the relationship's type."""
    listing = resolve(source, f"_rels/{source.rpartition('/')[2]}.rels")
    links = archive.xml(listing).iterfind("{*}Relationship") if listing in archive.names else ()
    names = {link.get("Type", "").rpartition("/")[2]: resolve(source, link.get("Target", "")) for link in links}
    return {kind: name.lstrip("/") for kind, name in names.items() if name.lstrip("/") in archive.names}


class _Reader:
    def __init__(self, body: etree._Element, parts: Mapping[str, etree._Element]) -> None:
        self.title_page: dict[str, str] = {}
        self._body = body
        self._w = body.tag.removesuffix("body")  # the namespace, of which there are two
        self._styles, self._numbers = Styles(parts["styles"]), Numbers(parts["numbering"])
        self._notes = {
            (f"{self._w}{kind}Reference", attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in parts[f"{kind}s"].iterfind(f"{{*}}{kind}")
        }

    def blocks(self) -> Iterator[Block]:
        """The paragraphs in order, each followed by what is left out of it."""
        _choose_alternatives(self._body)
        paragraphs = [(each, self._styles.of_paragraph(each)) for each in self._printed_paragraphs()]
        uses = Counter(style.name for _, style in paragraphs)
        start, follows_picture = "", False
        for paragraph, style in paragraphs:
            text, asides = self._text(paragraph, style)
            if _runs_into_next(paragraph, style):
                start += text
            elif style.name in _TITLE_PAGE_STYLES and uses[style.name] == 1:
                self.title_page[style.name], start = start + text, ""
                yield Block(self.title_page[style.name], omitted=Reason.FRONT_MATTER)
            else:
                yield self._block(start + text, style, follows_picture)
                has_picture = next(paragraph.iter("{*}drawing", "{*}pict"), None) is not None
                start, follows_picture = "", not text.strip() and (has_picture or follows_picture)
            yield from asides
        yield Block(start)

    def _printed_paragraphs(self) -> Iterator[etree._Element]:
        """But for those in text boxes, unless the boxes hold most of the text, as they do in a converted PDF."""
        paragraphs = list(self._body.iter(f"{self._w}p"))
        boxed = {each for box in self._body.iter("{*}txbxContent") for each in box.iter(f"{self._w}p")}
        if boxed and sum(len(self._all_text(each)) for each in boxed) > len(self._all_text(self._body)) / 2:
            etree.strip_tags(self._body, "{*}txbxContent")
            boxed = set()
        return (each for each in paragraphs if each not in boxed)

    def _block(self, text: str, style: Style, follows_picture: bool) -> Block:
        reason = next((reason for reason, names in _OMITTED_STYLES.items() if names.match(style.name)), None)
        level = style.level or int(style.name == "title")  # A title's style that is used again heads chapters.
        label = self._numbers.next_label(style.list_id, style.list_level)
        names_a_unit = label[:1].isalpha() and parse_heading(0, Block(label)) is not None
        if level and not text.strip() and label.isdecimal():
            text = f"Chapter {label}"
        elif names_a_unit:
            text = f"{label}\n{text}"
        elif level and label and not label.isdecimal():
            text = f"{label} {text}"
        return Block(text, level if text.strip() else 0, reason, follows_picture)

    def _text(self, paragraph: etree._Element, style: Style) -> tuple[str, list[Block]]:
        shown, hidden, asides = list[str](), list[str](), list[Block]()
        for run in self._runs(paragraph):
            pieces = hidden if self._styles.hides(run, style) else shown
            for node in run.iterchildren(f"{self._w}*"):
                name = node.tag.removeprefix(self._w)
                if name == "t":
                    pieces.append(node.text or "")
                elif name in _SIGNS:
                    pieces.append(_SIGNS[name] * (2 if attribute(node, "type") == "page" else 1))
                elif (note := self._notes.pop((node.tag, attribute(node, "id")), None)) is not None:
                    asides.append(Block(self._all_text(note), omitted=Reason.NOTE))
        asides += [Block(self._all_text(box), omitted=Reason.TEXT_BOX) for box in paragraph.iter("{*}txbxContent")]
        if hidden:
            asides.append(Block("".join(hidden), omitted=Reason.HIDDEN))
        return "".join(shown), asides

    def _runs(self, parent: etree._Element) -> Iterator[etree._Element]:
        """Those in links, fields and insertions too, and none that is deleted."""
        for node in parent.iterchildren(f"{self._w}*"):
            name = node.tag.removeprefix(self._w)
            if name == "r":
                yield node
                yield from (run for base in node.iter("{*}rubyBase") for run in self._runs(base))
            elif name not in ("del", "moveFrom", "pPr"):
                yield from self._runs(node)

    def _all_text(self, element: etree._Element) -> str:
        return "".join(node.text or " " for node in element.iter(f"{self._w}t", f"{self._w}p"))


def _choose_alternatives(body: etree._Element) -> None:
    """Leaves one of each set of alternatives, and no prompt of an empty content control."""
    for group in list(body.iter("{*}AlternateContent")):
        chosen = next((each for each in group if each.find(".//{*}t") is not None), None)
        group[:] = list(chosen) if chosen is not None else group[:1]
    etree.strip_tags(body, "{*}AlternateContent")
    for control in list(body.iter("{*}sdt")):
        if is_on(child(control, "sdtPr", "showingPlcHdr")):
            control.clear()


def _runs_into_next(paragraph: etree._Element, style: Style) -> bool:
    """Whether the paragraph is a drop capital, or its mark is deleted or hidden."""
    if style.is_drop_capital:
        return True
    mark = child(paragraph, "pPr", "rPr")
    if mark is None:
        return False
    is_deleted = next(mark.iterchildren("{*}del", "{*}moveFrom"), None) is not None
    return is_deleted or (is_on(child(mark, "vanish")) and not style.level)
