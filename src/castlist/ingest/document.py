"""What every format is read into."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from castlist.doc.omissions import Reason


@dataclass(frozen=True, eq=False)
class Block:
    """A paragraph or a heading, with its line breaks and indentation. Two blocks with the same text are distinct."""

    text: str
    level: int = 0  # 1 and up where the format marks it as a heading
    omitted: Reason | None = None  # why it is not story; it stays in the document so that its place is known
    follows_picture: bool = False

    @cached_property
    def words(self) -> int:
        return len(self.text.split())


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    title: str | None = None
    author: str | None = None


def left_out(blocks: Iterable[Block], reason: Reason) -> list[Block]:
    return [replace(block, omitted=reason) for block in blocks]


def word_count(blocks: Iterable[Block]) -> int:
    return sum(block.words for block in blocks)
