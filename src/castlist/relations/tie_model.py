"""The tie model reads the passage around a cue, with its names masked, and points at the tie's owner and bearer."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.english.grammar import is_vocative
from castlist.english.names import parse_name
from castlist.english.words import word_rows
from castlist.models.pointer import Pointer
from castlist.relations.cues import Cue
from castlist.relations.mention_index import MentionIndex
from castlist.relations.roles import ROLES, Link, category_of
from castlist.relations.statements import Statement, fits

# What the model scores at each word piece. The roles are read at the cue, the first two at the mentions.
LABELS = ("owner", "bearer", *ROLES)

_STAND_INS = {None if gender == "-" else gender: names for gender, *names in word_rows("stand_in_names")}
_BEFORE, _AFTER = 120, 80  # characters around the cue
_CHARACTERS_A_READING = 2200  # of the book, which keeps the time in step with its length
_FEWEST_READINGS = 300
_LEAST_PROBABILITY = 0.04


@dataclass(frozen=True)
class Window:
    cue: Cue
    masked: str
    mentions: Sequence[Mention]
    points: Sequence[int]  # in `masked`: where each mention is, and last the cue


def read_cues(book: Book, mentions: MentionIndex, cues: Iterable[Cue], model: Pointer) -> Iterator[Statement]:
    windows = [window_of(book, mentions, cue) for cue in cues]
    scores = model.scores([window.masked for window in windows], [window.points for window in windows])
    for window, table in zip(windows, scores, strict=True):
        for link, probability in link_probabilities(window, table).items():
            if probability >= _LEAST_PROBABILITY and fits(mentions, window.cue, link[0]):
                yield Statement(*link, "read", probability, window.cue)


def link_probabilities(window: Window, scores: NDArray[np.float32]) -> dict[Link, float]:
    """A character's probability is that of their likeliest word. A pronoun counts as far as it is sure."""
    odds = np.exp(scores.astype(np.float64))
    sureness = np.array([each.weight for each in window.mentions])
    parts = (sureness * (odds[:-1, :2] / (1 + odds[:-1, :2])).T).tolist()
    owners, bearers = (_best_of_each(window.mentions, probabilities) for probabilities in parts)
    roles = odds[-1, [LABELS.index(role) for role in window.cue.roles]]
    shares = list(zip(window.cue.roles, (roles / roles.sum()).tolist(), strict=True))
    return {
        (bearer, role, owner): owns * bears * share
        for owner, owns in owners.items()
        for bearer, bears in bearers.items()
        for role, share in shares
        if bearer != owner
    }


def _best_of_each(mentions: Sequence[Mention], probabilities: Sequence[float]) -> dict[str, float]:
    best: dict[str, float] = {}
    for each, probability in zip(mentions, probabilities, strict=True):
        best[each.character] = max(best.get(each.character, 0.0), probability)
    return best


def worth_reading(book: Book, mentions: MentionIndex, cues: Iterable[Cue]) -> list[Cue]:
    """As many as time allows of the cues with a possible bearer nearby: the closest first, and repeats later."""
    near = []
    for cue in cues:
        around = _around(mentions, cue)
        owner = cue.owner and cue.owner.character
        bearers = (each for each in around if each.character != owner and fits(mentions, cue, each.character))
        gaps = [(abs(each.start - cue.start) + 70 * (each.kind != "name"), each.character) for each in bearers]
        if gaps and len({each.character for each in around}) > 1 and not (cue.quote and is_vocative(book.plain, cue)):
            gap, bearer = min(gaps)
            gap += 50 * (category_of(cue.roles[0]) != "family") + 40 * (cue.is_noun and not owner) + 60 * cue.is_bare
            near.append((gap, (owner, cue.roles, bearer), cue))
    repeats: Counter[object] = Counter()
    ranked = []
    for gap, claim, cue in sorted(near, key=lambda row: row[0]):
        ranked.append((gap + 15 * repeats[claim], cue))
        repeats[claim] += 1
    most = max(_FEWEST_READINGS, len(book.text) // _CHARACTERS_A_READING)
    return [cue for _, cue in sorted(ranked, key=lambda row: row[0])[:most]]


def window_of(book: Book, mentions: MentionIndex, cue: Cue) -> Window:
    text = book.plain
    around = _around(mentions, cue)
    # Half a name must not show at either edge, so the window is cut at a mention that crosses it.
    wider = mentions.within(cue.start - 2 * _BEFORE, cue.end + 2 * _AFTER)
    start = text.find(" ", cue.start - _BEFORE - 1, cue.start) + 1 if cue.start > _BEFORE else 0
    end = max(cue.end, text.rfind(" ", cue.end, cue.end + _AFTER + 1)) if cue.end + _AFTER < len(text) else len(text)
    start = min(cue.start, max([start, *(each.end for each in wider if each.start < start)]))
    end = max(cue.end, min([end, *(each.start for each in wider if each.end > end)]))
    around = [each for each in around if start <= each.start and each.end <= end]

    edits = [(cue.start, cue.end, f"« {text[cue.start : cue.end]} »", -1)]
    stand_ins = _stand_ins(mentions, around, cue.start)
    for index, each in enumerate(around):
        shown = stand_ins[each.character] if each.kind == "name" else text[each.start : each.end]
        if each.start <= cue.start < each.end:  # "Aunt Ellen"
            edits.append((cue.end, max(cue.end, each.end), f" {stand_ins[each.character]}", index))
        else:
            edits.append((each.start, each.end, _kin_title(text, each) + shown, index))
    masked, at, points = "", start, [0] * (len(around) + 1)
    for first, last, shown, index in sorted(edits):
        masked += text[at:first] + shown
        at, points[index] = last, len(masked) - (3 if index < 0 else 1)
    return Window(cue, masked + text[at:end], around, points)


def _around(mentions: MentionIndex, cue: Cue) -> list[Mention]:
    """The names and pronouns. Whom the reader takes a noun for is evidence of its own, and is not counted twice."""
    return [each for each in mentions.within(cue.start - _BEFORE, cue.end + _AFTER) if each.kind != "role"]


def _stand_ins(mentions: MentionIndex, around: Sequence[Mention], shift: int) -> dict[str, str]:
    """Common given names, which the encoder knows as people and by gender. They change from passage to passage."""
    people = dict.fromkeys(each.character for each in around)
    names = {who: _STAND_INS[mentions.genders[who]] for who in people}
    return {who: names[who][(shift + index) % len(names[who])] for index, who in enumerate(people)}


def _kin_title(text: str, mention: Mention) -> str:
    titles = parse_name(text[mention.start : mention.end]).titles if mention.kind == "name" else ()
    return "".join(f"{title.standard} " for title in titles if title.kind == "kin")
