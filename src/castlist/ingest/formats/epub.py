"""EPUB 2 and 3: the spine's documents in order, with the navigation as their outline."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree

from castlist.errors import CastlistError
from castlist.ingest.document import Block, Document
from castlist.ingest.formats.archive import Archive, damaged
from castlist.ingest.formats.html import parse_html
from castlist.ingest.formats.outline import Entry, apply_outline
from castlist.ingest.formats.text import decode

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_NOT_STORY = ("cover", "title-page", "toc", "copyright-page", "dedication", "colophon", "acknowledgements", "notes")
_LONGEST_PAGE_OF_MATTER = 300  # words; a longer file holds story too


def read_epub(archive: Archive) -> Document:
    root = archive.xml(CONTAINER).find(".//{*}rootfile")
    if root is None:
        raise damaged("it names no package")
    home = root.get("full-path", "")
    package = archive.xml(home)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    spine = [items.get(ref.get("idref")) for ref in package.iterfind(".//{*}itemref") if ref.get("linear") != "no"]
    names = dict.fromkeys(
        _resolve(home, item.get("href", ""))
        for item in spine
        if item is not None and "html" in item.get("media-type", "html")
    )
    _refuse_drm(archive, set(names))
    matter = {
        _resolve(home, reference.get("href", "").partition("#")[0])
        for reference in package.iterfind(".//{*}reference")
        if reference.get("type") in _NOT_STORY
    }
    blocks: list[Block] = []
    places: dict[str, int] = {}
    for name in names:
        page = parse_html(decode(archive.read(name)))
        if name not in matter or sum(block.words for block in page.blocks) > _LONGEST_PAGE_OF_MATTER:
            places |= {f"{name}#{anchor}": len(blocks) + index for anchor, index in page.anchors.items()}
            places[name] = len(blocks)
            blocks += page.blocks
    entries = [
        Entry(label, level, range(places[target], places[target] + 1))
        for label, level, target in _navigation(archive, home, list(items.values()))
        if target in places
    ]
    title, author = (package.findtext(f".//{{*}}metadata//{{*}}{field}") for field in ("title", "creator"))
    return Document(apply_outline(blocks, entries), title, author)


def _resolve(base: str, href: str) -> str:
    """A link as a name inside the archive. One that leads outside it matches no member."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(href)))


def _refuse_drm(archive: Archive, spine: set[str]) -> None:
    """Books without DRM list their obfuscated fonts as encrypted too, so only the text counts."""
    if _ENCRYPTION in archive.names:
        references = archive.xml(_ENCRYPTION).iterfind(".//{*}CipherReference")
        if not spine.isdisjoint(_resolve("", reference.get("URI", "")) for reference in references):
            raise CastlistError("its text is locked with DRM. Use an edition without DRM.")


def _navigation(archive: Archive, home: str, items: list[etree._Element]) -> Iterator[tuple[str, int, str]]:
    """Labels, levels and targets, from EPUB 3's navigation document or else from EPUB 2's."""
    pages = [item for item in items if "nav" in item.get("properties", "").split()]
    pages += [item for item in items if item.get("media-type") == "application/x-dtbncx+xml"]
    name = _resolve(home, pages[0].get("href", "")) if pages else ""
    try:
        tree = archive.xml(name)
    except CastlistError:
        return  # The text's own headings will do.
    for point in tree.iterfind(".//{*}navPoint"):
        if (content := point.find("{*}content")) is not None:
            level = 1 + len(list(point.iterancestors("{*}navPoint")))
            yield point.findtext("{*}navLabel/{*}text", ""), level, _resolve(name, content.get("src", ""))
    for nav in tree.iterfind(".//{*}nav"):
        if "toc" in nav.get("{http://www.idpf.org/2007/ops}type", "").split():
            for link in nav.iterfind(".//{*}a"):
                level = len(list(link.iterancestors("{*}li")))
                yield "".join(link.itertext()), level, _resolve(name, link.get("href", ""))
