"""Labels for the name model from LitBank's coreference layer (Bamman, Lewke and Mansoor; CC BY 4.0)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from castlist.doc.people import Gender
from castlist.doc.spans import Spans
from castlist.errors import CastlistError
from castlist.ingest.segmentation import segment
from castlist.models.sampling import spread
from castlist.people.detection.candidates import find_candidates
from castlist.people.detection.name_model import context_of
from castlist.people.speech.referents import PRONOUN_GENDERS
from castlist.training.examples import Example
from castlist.training.name_labels import OTHER, person_labels

_NO_SPACE_BEFORE = re.compile(r"[.,;:!?)\]”’]+$|['’](s|d|ll|m|re|ve)$|n['’]t$|--$|—$")
_NO_SPACE_AFTER = ("(", "[", "“", "‘", "--", "—")


@dataclass(frozen=True)
class _Mention:
    start: int
    end: int
    entity: str
    is_person: bool
    is_proper: bool


def litbank_examples(folder: Path) -> Iterator[Example]:
    annotations = sorted(path for path in folder.rglob("*_brat.ann") if "coref" in path.resolve().parts)
    if not annotations:
        raise CastlistError(f"{folder} holds no coref/*_brat.ann files. Give --litbank LitBank's folder.")
    for path in annotations:
        yield from _examples(path)


def _examples(path: Path) -> Iterator[Example]:
    key = path.stem.split("_", 1)[1].removesuffix("_brat")
    text, tokens = _join_tokens(path.with_suffix(".txt").read_text(encoding="utf-8"))
    book = segment(key, None, text + "\n", (), Spans.of([(0, len(text))]))
    mentions = _mentions(path, tokens)
    pronouns: dict[str, Counter[Gender]] = defaultdict(Counter)
    for mention in mentions:
        if gender := PRONOUN_GENDERS.get(text[mention.start : mention.end].lower()):
            pronouns[mention.entity][gender] += 1
    for name, spans in find_candidates(book).items():
        for span in spread(spans, 3):
            around = [m for m in mentions if m.start < span.end <= m.end]
            inner = min(around, key=lambda m: m.end - m.start, default=None)
            if inner is None or not inner.is_person:
                labels = OTHER
            elif inner.is_proper and inner.end == span.end:
                labels = person_labels(name, pronouns[inner.entity])
            else:
                continue  # inside a description of someone, where the labels do not say what the word is
            yield Example(context_of(book, name, span).marked(), labels, key, name)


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


def _mentions(path: Path, tokens: list[list[tuple[int, int]]]) -> list[_Mention]:
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    entities = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    return [
        _Mention(
            start=tokens[int(row[2])][int(row[3])][0],
            end=tokens[int(row[4])][int(row[5])][1],
            entity=entities.get(row[1], row[1]),
            is_person=row[7] == "PER",
            is_proper=row[8] == "PROP",
        )
        for row in rows
        if row[0] == "MENTION"
    ]
