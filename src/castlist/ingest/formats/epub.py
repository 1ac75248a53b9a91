"""EPUB 2 and 3: the spine's documents in order, with the navigation as their outline."""

from collections.abc import Iterator, Mapping, Sequence

from lxml import etree

from castlist.doc.omissions import Reason
from castlist.errors import CastlistError
from castlist.ingest.document import Block, Document, left_out
from castlist.ingest.formats.archive import Archive, damaged, resolve
from castlist.ingest.formats.html import Page, parse_html
from castlist.ingest.formats.html_roles import Role, role_named
from castlist.ingest.formats.outline import Entry, apply_outline
from castlist.ingest.formats.stylesheets import hidden_selectors
from castlist.ingest.formats.text import decode
from castlist.ingest.line_breaks import reflow

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_TEXT_TYPES = ("html", "dtbook", "oeb1-document")
_LONGEST_FALLBACK_CHAIN = 20  # which also ends a ring

Items = Mapping[str, etree._Element]


def read_epub(archive: Archive) -> Document:
    root = archive.xml(CONTAINER).find(".//{*}rootfile")
    if root is None:
        raise damaged("it names no package")
    home = root.get("full-path", "")
    package = archive.xml(home)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    blocks: list[Block] = []
    places: dict[str, int] = {}
    for name, page in _pages(archive, home, package, items):
        places |= {target: len(blocks) + index for target, index in _targets(name, page)}
        blocks += page.blocks
    entries = [
        Entry(label, level, range(places[target], places[target] + 1))
        for label, level, target in _navigation(archive, home, list(items.values()))
        if target in places
    ]
    title = package.findtext(".//{*}metadata//{*}title")
    return Document(reflow(apply_outline(blocks, entries)), title, _author(package))


def _pages(archive: Archive, home: str, package: etree._Element, items: Items) -> Iterator[tuple[str, Page]]:
    """The spine's pages by name, with what the package says is not story left out."""
    references = [each for each in package.iterfind(".//{*}itemref") if each.get("idref") in items]
    chosen = {reference: _readable(items[reference.get("idref")], items) for reference in references}
    spine = {resolve(home, item.get("href", "")): (reference, item) for reference, item in chosen.items()}
    _refuse_drm(archive, set(spine))
    guide = {
        resolve(home, reference.get("href", "").partition("#")[0]): role_named(reference.get("type", ""))
        for reference in package.iterfind(".//{*}reference")
    }
    sheets = [resolve(home, item.get("href", "")) for item in items.values() if item.get("media-type") == "text/css"]
    hidden = hidden_selectors(
        archive.read(name).decode(errors="replace") for name in archive.names.intersection(sheets)
    )
    for name, (reference, item) in spine.items():
        is_aside = reference.get("linear") == "no"
        if _is_text(item) and (name in archive.names or not is_aside):
            page = parse_html(decode(archive.read(name)), hidden)
            role = guide.get(name) or (Role(Reason.SIDE_PAGE) if is_aside else None)
            if role and role.fits(page.blocks):
                page.blocks = left_out(page.blocks, role.reason)
            yield name, page
        elif not item.get("media-type", "").startswith("image/"):
            yield name, Page([Block(name, omitted=Reason.SIDE_PAGE)])


def _is_text(item: etree._Element) -> bool:
    return any(kind in item.get("media-type", "html") for kind in _TEXT_TYPES)


def _readable(item: etree._Element, items: Items) -> etree._Element:
    """The first in the item's chain of fallbacks that is text, or else the item itself."""
    candidate = item
    for _ in range(_LONGEST_FALLBACK_CHAIN):
        if _is_text(candidate):
            return candidate
        candidate = items.get(candidate.get("fallback"), candidate)
    return item


def _targets(name: str, page: Page) -> Iterator[tuple[str, int]]:
    """Each link to the page, and the first block of story from there on. A page of pictures leads to the next."""
    following = {len(page.blocks): 0} if not any(block.words for block in page.blocks) else {}
    for index, block in reversed(list(enumerate(page.blocks))):
        if block.words and not block.omitted:
            following[index] = index
        elif index + 1 in following:
            following[index] = following[index + 1]
    links = {name: 0} | {f"{name}#{anchor}": index for anchor, index in page.anchors.items()}
    yield from ((link, following[index]) for link, index in links.items() if index in following)


def _author(package: etree._Element) -> str | None:
    """The creators who are named as authors, or else the first who has no other role."""
    refined = {
        meta.get("refines"): meta.text for meta in package.iterfind(".//{*}meta") if meta.get("property") == "role"
    }
    by_role: dict[str, list[str]] = {}
    for creator in package.iterfind(".//{*}metadata//{*}creator"):
        stated = creator.get("{http://www.idpf.org/2007/opf}role") or creator.get("role")
        role = stated or refined.get(f"#{creator.get('id')}") or ""
        by_role.setdefault(role.strip(), []).append(creator.text or "")
    return ", ".join(by_role.get("aut") or by_role.get("", [])[:1]) or None


def _refuse_drm(archive: Archive, spine: set[str]) -> None:
    """Books without DRM list their obfuscated fonts as encrypted too, so only the text counts."""
    if _ENCRYPTION in archive.names:
        references = archive.xml(_ENCRYPTION).iterfind(".//{*}CipherReference")
        if not spine.isdisjoint(resolve("", reference.get("URI", "")) for reference in references):
            raise CastlistError("its text is locked with DRM. Use an edition without DRM.")


def _navigation(archive: Archive, home: str, items: Sequence[etree._Element]) -> list[tuple[str, int, str]]:
    """Labels, levels and targets, from EPUB 3's navigation document or else from EPUB 2's."""
    pages = [item for item in items if "nav" in item.get("properties", "").split()]
    pages += [item for item in items if item.get("media-type") == "application/x-dtbncx+xml"]
    for name in (resolve(home, page.get("href", "")) for page in pages):
        try:
            markup = decode(archive.read(name))
        except CastlistError:
            continue  # The text's own headings will do.
        # As HTML, since many use HTML's entities, which XML refuses. That parser puts names in lower case.
        tree = etree.fromstring(f"<html>{markup}".encode(), etree.HTMLParser(encoding="utf-8"))
        if links := [(label, level, resolve(name, link)) for label, level, link in _links(tree)]:
            return links
    return []


def _links(tree: etree._Element) -> Iterator[tuple[str, int, str]]:
    for point in tree.iter("navpoint"):
        if (content := point.find("content")) is not None:
            level = 1 + len(list(point.iterancestors("navpoint")))
            yield point.findtext("navlabel/text", ""), level, content.get("src", "")
    for nav in tree.iter("nav"):
        if "toc" in nav.get("epub:type", "").split() or nav.get("role") == "doc-toc":
            for link in nav.iter("a"):
                yield "".join(link.itertext()), len(list(link.iterancestors("li"))), link.get("href", "")
