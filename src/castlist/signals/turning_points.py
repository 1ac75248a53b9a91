"""A pair's turning points: where one of its signals shifts by more than the noise."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from castlist.change_points import Change, find_changes
from castlist.doc.interactions import Contacts
from castlist.doc.spans import Span, Spans
from castlist.doc.trajectories import Signal, TurningPoint
from castlist.relations.feeling import Feeling
from castlist.relations.roles import Pair, pair_of
from castlist.relations.survey import Survey
from castlist.signals.embeddings.space import Space, distances
from castlist.signals.exchanges import Parts
from castlist.signals.interaction import plainest, strengths

_MOST_WEIGHT = 30  # mentions in a slice; past this, chapters differ by their scenes and not by chance
_NEARBY = 2  # slices on each side from which passages come
_PER_CHARACTERS = 10_000


def find_turning_points(survey: Survey, space: Space, contacts: Contacts, tracked: int) -> tuple[TurningPoint, ...]:
    """For each pair of the leading characters, in the order of the book."""
    ids = [character.id for character in survey.cast.characters[:tracked]]
    if len(ids) < 2:
        return ()
    parts, chapters = Spans.over(space.slices), Spans.over(survey.book.chapters)
    cosines, counts = distances(space.apart(range(len(ids)))).astype(np.float64), space.counts(range(len(ids)))
    lengths = (parts.ends - parts.starts) / _PER_CHARACTERS
    found, roles = [], Parts(space, ids, survey.mentions.quotes)
    for i, j in combinations(range(len(ids)), 2):
        pair = pair_of(ids[i], ids[j])
        own, feeling = contacts.get(pair, ()), Feeling(survey, *pair, parts)
        weights = np.minimum(counts[:, [i, j]].min(axis=1), _MOST_WEIGHT).astype(np.float64)
        rates = strengths(own, parts) / lengths
        changes: dict[Signal, Sequence[Change]] = {
            "similarity": find_changes(cosines[:, i, j], weights),
            "interaction": [_squared(change) for change in find_changes(np.sqrt(rates), lengths)],
            "tone": find_changes(feeling.tones, feeling.weights),
            "exchange": roles.exchange(i, j),
        }
        for signal, change in ((key, each) for key in changes for each in changes[key]):
            start = parts[change.at].start
            sides = (max(0, change.at - _NEARBY), change.at - 1), (change.at, min(len(parts), change.at + _NEARBY) - 1)
            passages = [
                (
                    feeling.passage(*side, is_warm=level > other)
                    if signal == "tone"
                    else plainest(own, _span(parts, side))
                )
                or _nearest_mention(survey, pair, start, is_after=side[0] == change.at)
                for side, level, other in zip(
                    sides, (change.before, change.after), (change.after, change.before), strict=True
                )
            ]
            levels = round(change.before, 3), round(change.after, 3), round(change.p_value, 4)
            found.append(
                TurningPoint(*pair, signal, start, int(chapters.locate(start)), *levels, tuple(filter(None, passages)))
            )
    return tuple(sorted(found, key=lambda point: point.start))


def _squared(change: Change) -> Change:
    return Change(change.at, change.before**2, change.after**2, change.p_value)


def _span(parts: Spans, side: tuple[int, int]) -> Span:
    return Span(parts[side[0]].start, parts[side[1]].end)


def _nearest_mention(survey: Survey, pair: Pair, offset: int, *, is_after: bool) -> Span | None:
    sentences = survey.book.sentences
    own = np.array([index for who in pair for index in survey.company.own.get(who, ())], dtype=np.int64)
    side = own[(sentences.starts[own] >= offset) == is_after]
    return sentences[side.min() if is_after else side.max()] if len(side) else None
