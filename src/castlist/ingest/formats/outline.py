"""Headings from a book's own navigation, for books whose text does not mark them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from castlist.ingest.document import Block

_LONGEST_HEADING = 30


@dataclass(frozen=True)
class Entry:
    label: str
    level: int
    blocks: range  # where it points: one block, or a page of them


def apply_outline(blocks: Sequence[Block], entries: Iterable[Entry]) -> tuple[Block, ...]:
    """Each entry marks the block that spells it as a heading. Where none does, its label becomes one."""
    marked = list(blocks)
    added: dict[int, list[Block]] = {}
    for entry in entries:
        places = [index for index in entry.blocks if index < len(blocks) and not blocks[index].omitted]
        if not places or not (label := _letters(entry.label)):
            continue
        found = next((index for index in places if blocks[index].level or _spells(blocks[index], label)), None)
        if found is None:
            added.setdefault(places[0], []).append(Block(entry.label, entry.level))
        elif not marked[found].level:
            marked[found] = replace(blocks[found], level=entry.level)
    return tuple(each for index, block in enumerate(marked) for each in (*added.get(index, ()), block))


def _spells(block: Block, label: str) -> bool:
    if block.words > _LONGEST_HEADING:
        return False
    text = _letters(block.text)
    return bool(text) and (f" {text} " in f" {label} " or f"{text} ".startswith(f"{label} "))


def _letters(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
