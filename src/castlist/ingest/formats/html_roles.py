"""Which HTML elements are not story. A standard's terms are believed; a class only if the content bears it out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from castlist.doc.omissions import Reason
from castlist.english.words import word_rows
from castlist.ingest.document import Block, word_count
from castlist.ingest.formats.stylesheets import HIDING
from castlist.ingest.headings import heading_words, is_prologue, parse_heading
from castlist.ingest.matter import is_named_as_matter
from castlist.ingest.prose import has_dialogue, is_prose, may_be_story

_PICTURE = re.compile(r"\.(jpe?g|png|gif|svg|webp)$", re.I)
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|pg|p)\W*)?(?:\d*|[ivxlc]+)\W*", re.I)
_LONGEST = {Reason.CAPTION: 60, Reason.HIDDEN: 300, Reason.FRONT_MATTER: 300, Reason.BACK_MATTER: 300}  # words
_ANY_CONTENT = (Reason.NOTE, Reason.HIDDEN, Reason.CAPTION, Reason.LICENCE)
_LONGEST_LINE = 30  # words, of a title page or a list


@dataclass(frozen=True)
class Role:
    """What an element claims to be."""

    reason: Reason
    is_certain: bool = False
    is_page_number: bool = False

    def fits(self, blocks: Sequence[Block]) -> bool:
        """Whether the element's content is what the role says, and not story that carries the name for its looks."""
        blocks = [block for block in blocks if block.words and not block.omitted]
        if self.is_page_number:
            return _PAGE_NUMBER.fullmatch(" ".join(block.text for block in blocks)) is not None
        if self.is_certain:
            return not self._is_misfiled_story(blocks)
        if word_count(blocks) > _LONGEST.get(self.reason, word_count(blocks)) or _holds_chapter(blocks):
            return False
        if self.reason in _ANY_CONTENT:
            return True
        has_paragraph = any(block.words > _LONGEST_LINE for block in blocks) and self.reason != Reason.SIDE_PAGE
        return not (may_be_story(blocks) if has_paragraph else has_dialogue(blocks))

    def _is_misfiled_story(self, blocks: Sequence[Block]) -> bool:
        if not blocks:
            return False
        if self.reason == Reason.FRONT_MATTER:
            return is_prologue(blocks[0]) or has_dialogue(blocks)
        return self.reason == Reason.BACK_MATTER and heading_words(blocks[0]).removeprefix("the ") == "epilogue"


def _holds_chapter(blocks: Sequence[Block]) -> bool:
    """Whether there is a chapter's number alone, or its heading with prose under it. A list of them is neither."""
    if len(blocks) == 1:
        return _says_chapter(blocks[0])
    return any(
        (_says_chapter(block) or (block.level and not is_named_as_matter(block)))
        and any(map(is_prose, blocks[index + 1 : index + 3]))
        for index, block in enumerate(blocks)
    )


def _says_chapter(block: Block) -> bool:
    heading = parse_heading(0, block)
    return heading is not None and (heading.is_chapter or bool(block.level))


@cache
def _roles() -> dict[str, Role]:
    roles: dict[str, Role] = {}
    for reason, trust, *names in word_rows("html_roles"):
        is_page_number = reason == "page number"
        role = Role(Reason.NAVIGATION if is_page_number else Reason(reason), trust == "term", is_page_number)
        roles |= {f"{trust} {name}": role for name in names}
    return roles


def role_named(name: str) -> Role | None:
    """The role that a class, or a type in an EPUB's guide, hints at."""
    return _roles().get(f"class {name}")


def role_of(tag: str, attributes: Mapping[str, str], hidden_selectors: frozenset[str]) -> Role | None:
    """What the element is, if it may be something other than story."""
    if role := _roles().get(f"term <{tag}>"):
        return role
    if not attributes:
        return None
    terms = f"{attributes.get('epub:type', '')} {attributes.get('role', '')}".lower().replace("doc-", "").split()
    classes = attributes.get("class", "").lower().split()
    if "prologue" in terms or "epilogue" in terms:
        return None
    names = [f"term {term}" for term in terms] + [
        f"class {name}" for each in classes for name in (each, f"{tag}.{each}")
    ]
    if role := next(filter(None, map(_roles().get, names)), None):
        return role
    if "hidden" in attributes or HIDING.search(attributes.get("style", "")):
        return Role(Reason.HIDDEN, is_certain=True)
    if _PICTURE.search(attributes.get("href", "")):
        return Role(Reason.CAPTION)
    own = [f"#{attributes.get('id', '').lower()}", *(f".{each}" for each in classes)]
    selectors = (selector for each in own for selector in (each, tag + each))
    return None if hidden_selectors.isdisjoint(selectors) else Role(Reason.HIDDEN)
