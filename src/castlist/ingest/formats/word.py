"""Word's docx, as it reads with all tracked changes accepted."""

import io
import re
from collections.abc import Mapping
from typing import Any

import docx
from docx.oxml.ns import qn
from lxml import etree

from castlist.ingest.document import Block, Document
from castlist.ingest.formats.archive import Archive, bad_xml, damaged
from castlist.ingest.formats.text import is_wrapped, parse_text

_TEXT, _PARAGRAPH = qn("w:t"), qn("w:p")
_SIGNS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_SET_ASIDE = (qn("w:txbxContent"), qn("w:moveFrom"), qn("w:del"))
_SKIPPED_STYLE = re.compile(r"toc|caption|table of figures|title$|subtitle$|author$", re.I)
_BODY_TEXT = 9  # the outline level that means "none"


def read_docx(archive: Archive, data: bytes) -> Document:
    for name in archive.names:
        archive.read(name)  # python-docx trusts the stated sizes, so they are checked first.
    try:
        file = docx.Document(io.BytesIO(data))
        styles = {style.style_id: style for style in file.styles}
        body, properties = file.element.body, file.core_properties
    except etree.XMLSyntaxError as error:
        raise bad_xml(error) from error
    except (KeyError, ValueError, AttributeError) as error:
        raise damaged("it is not a Word document") from error
    etree.strip_elements(body, *_SET_ASIDE, with_tail=False)
    levels = {key: _level(style) for key, style in styles.items()}
    names = {key: (style.name or "").lower() for key, style in styles.items()}
    blocks, labelled = [], dict[str, str]()
    for paragraph in body.iter(_PARAGRAPH):
        style = _value(paragraph, "w:pStyle")
        text = "".join(node.text or _SIGNS.get(node.tag, "") for node in paragraph.iter(_TEXT, *_SIGNS))
        if _SKIPPED_STYLE.match(names.get(style, "")):
            labelled.setdefault(names[style], text)
        else:
            blocks.append(Block(text, _own_level(paragraph) or levels.get(style, 0)))
    return _document(blocks, labelled, properties)


def _document(blocks: list[Block], labelled: Mapping[str, str], properties: Any) -> Document:
    lines = [block.text for block in blocks]
    if not any(block.level for block in blocks) and is_wrapped(lines):  # a text file, opened and saved in Word
        blocks = list(parse_text("\n".join(lines)).blocks)
    stated_title = properties.title if properties.title != "Word Document" else None  # the library's stand-in
    return Document(tuple(blocks), labelled.get("title") or stated_title, labelled.get("author") or properties.author)


def _value(element: Any, name: str) -> Any:
    found = element.find(f"{qn('w:pPr')}/{qn(name)}")
    return None if found is None else found.get(qn("w:val"))


def _own_level(element: Any) -> int:
    value = _value(element, "w:outlineLvl") or ""
    return int(value) + 1 if value.isdecimal() and int(value) < _BODY_TEXT else 0


def _level(style: Any) -> int:
    """A heading style's level, its own or from the style that it is based on."""
    for _ in range(10):  # Styles can be based on each other in a ring.
        if style is None:
            break
        if level := _own_level(style.element):
            return level
        style = getattr(style, "base_style", None)
    return 0
