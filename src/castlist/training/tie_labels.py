"""Labels for the tie model: automatic ones from plain wording, and those of a file of labelled passages."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from castlist.errors import CastlistError
from castlist.relations.cues import Cue, find_cues
from castlist.relations.mention_index import MentionIndex
from castlist.relations.statements import EXPLICIT, find_statements
from castlist.relations.tie_model import Window, window_of
from castlist.training.novels import Novel

_AUTOMATIC_A_BOOK = 14  # of each kind, with a tie and without


@dataclass(frozen=True)
class PassageLabel:
    """Offsets in the book's cleaned text."""

    word: str  # the cue, which shows whether the text is still the same
    owners: frozenset[int]
    bearers: frozenset[int]
    role: str  # empty where the passage states no tie


@dataclass(frozen=True)
class TieExample:
    window: Window
    owners: frozenset[int]  # indexes of the window's mentions
    bearers: frozenset[int]
    role: str
    book: str
    is_automatic: bool


def read_passage_labels(path: Path) -> dict[str, dict[int, PassageLabel]]:
    """By book, and by where the cue starts."""
    labels: dict[str, dict[int, PassageLabel]] = defaultdict(dict)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                owners, bearers = (frozenset(map(int, row[column].split())) for column in ("owners", "bearers"))
                labels[row["book"]][int(row["start"])] = PassageLabel(row["word"], owners, bearers, row["role"])
    except (OSError, ValueError, KeyError, AttributeError) as error:
        raise CastlistError(f"Cannot read {path} as labelled passages. See labels/README.md for the form.") from error
    return dict(labels)


def label_ties(novel: Novel, given: Mapping[int, PassageLabel], rng: random.Random) -> Iterator[TieExample]:
    mentions = MentionIndex(novel.cast, novel.quotes)
    automatic: dict[bool, list[TieExample]] = defaultdict(list)
    for cue in find_cues(novel.book, mentions):
        label = given.get(cue.start)
        if label and label.word == novel.book.plain[cue.start : cue.end]:
            window = window_of(novel.book, mentions, cue)
            owners, bearers = (_indexes(window, starts) for starts in (label.owners, label.bearers))
            if window.mentions and (not label.role or (owners and bearers and label.role in cue.roles)):
                yield TieExample(window, owners, bearers, label.role, novel.key, is_automatic=False)
        elif example := _from_wording(novel, mentions, cue):
            automatic[bool(example.role)].append(example)
    for examples in automatic.values():
        yield from rng.sample(examples, min(len(examples), _AUTOMATIC_A_BOOK))


def _from_wording(novel: Novel, mentions: MentionIndex, cue: Cue) -> TieExample | None:
    """ "Her brother Tom" states a tie. "Tom and her brother" and "like a brother to Tom" state none."""
    statements = list(find_statements(novel.book, mentions, cue)) if cue.owner and cue.is_noun else []
    stated = [each for each in statements if each.form in EXPLICIT]
    if not (cue.owner and (stated or any(each.form in ("beside", "hedged") for each in statements))):
        return None
    window = window_of(novel.book, mentions, cue)
    bearers = [each.start for each in window.mentions if stated and each.character == stated[0].bearer]
    nearest = sorted(bearers, key=lambda start: abs(start - cue.start))[:1]
    owners = _indexes(window, [cue.owner.start])
    if not owners or bool(stated) != bool(nearest):
        return None
    return TieExample(window, owners, _indexes(window, nearest), cue.roles[0] if stated else "", novel.key, True)


def _indexes(window: Window, starts: Sequence[int] | frozenset[int]) -> frozenset[int]:
    return frozenset(index for index, mention in enumerate(window.mentions) if mention.start in starts)
