"""LitBank's excerpts, with their mentions and speakers (Bamman, Lewke, Mansoor, Popat, Shen and Sims; CC BY 4.0)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from castlist.doc.spans import Span
from castlist.errors import CastlistError

_NO_SPACE_BEFORE = re.compile(r"[.,;:!?)\]”’]+$|['’](s|d|ll|m|re|ve)$|n['’]t$|--$|—$")
_NO_SPACE_AFTER = ("(", "[", "“", "‘", "--", "—")


@dataclass(frozen=True)
class Reference(Span):
    entity: str
    is_person: bool
    is_proper: bool


@dataclass(frozen=True)
class Excerpt:
    text: str
    mentions: Sequence[Reference]
    speakers: Sequence[tuple[int, str]]  # where each quotation starts, and its speaker's entity


def read_litbank(folder: Path) -> dict[str, Excerpt]:
    """By the book's name."""
    annotations = sorted(path for path in folder.rglob("*_brat.ann") if "coref" in path.resolve().parts)
    if not annotations:
        raise CastlistError(f"{folder} holds no coref/*_brat.ann files. Give --litbank LitBank's folder.")
    quotations = {path.name: path for path in folder.rglob("*_brat.ann") if "quotations" in path.resolve().parts}
    excerpts = {}
    for path in annotations:
        text, tokens = _join_tokens(path.with_suffix(".txt").read_text(encoding="utf-8"))
        speakers = _speakers(quotations[path.name], tokens) if path.name in quotations else []
        excerpts[path.stem.split("_", 1)[1].removesuffix("_brat")] = Excerpt(text, _mentions(path, tokens), speakers)
    return excerpts


def _join_tokens(tokenised: str) -> tuple[str, list[list[tuple[int, int]]]]:
    """The text spaced as a book is, and each token's offsets by sentence."""
    text, sentences, in_quote, joins = "", [], False, True
    for line in tokenised.splitlines():
        offsets = []
        for token in line.split(" "):
            closes = token == '"' and in_quote
            text += "" if joins or closes or _NO_SPACE_BEFORE.match(token) else " "
            in_quote ^= token == '"'
            joins = token in _NO_SPACE_AFTER or (token == '"' and in_quote)
            shown = token.replace("--", "—").replace("_", "")
            offsets.append((len(text), len(text) + len(shown)))
            text += shown
        sentences.append(offsets)
    return text, sentences


def _mentions(path: Path, tokens: list[list[tuple[int, int]]]) -> list[Reference]:
    rows = _rows(path)
    entities = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    return [
        Reference(
            start=tokens[int(row[2])][int(row[3])][0],
            end=tokens[int(row[4])][int(row[5])][1],
            entity=entities.get(row[1], row[1]),
            is_person=row[7] == "PER",
            is_proper=row[8] == "PROP",
        )
        for row in rows
        if row[0] == "MENTION"
    ]


def _speakers(path: Path, tokens: list[list[tuple[int, int]]]) -> list[tuple[int, str]]:
    rows = _rows(path)
    entities = {row[1]: row[2] for row in rows if row[0] == "ATTRIB"}
    quotes = (row for row in rows if row[0] == "QUOTE" and row[1] in entities)
    return [(tokens[int(row[2])][int(row[3])][0], entities[row[1]]) for row in quotes]


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
