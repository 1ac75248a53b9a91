"""What every format is read into."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Block:
    """A paragraph or a heading, with its line breaks and indentation."""

    text: str
    level: int = 0  # 1 and up where the format marks it as a heading

    @cached_property
    def words(self) -> int:
        return len(self.text.split())


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    title: str | None = None
    author: str | None = None
