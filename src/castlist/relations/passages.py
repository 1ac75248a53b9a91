"""The passages that best show a tie."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from castlist.doc.spans import Span
from castlist.doc.ties import Evidence
from castlist.relations.cues import Cue
from castlist.relations.pair_sentences import TOPICS
from castlist.relations.roles import Link, canonical, category_of
from castlist.relations.sentences import clip
from castlist.relations.statements import EXPLICIT
from castlist.relations.survey import Survey

STATED = 0.5  # the least score of a passage that states its tie
PLAIN = 0.75  # and of one that leaves no doubt: no guess at a pronoun scores as much

_KEPT = 3
_LONGEST_HALF = 180  # characters on each side of a cue in a long sentence
# What a form is worth alone. The tie model's reading adds to it, or takes from it.
_WORTH = dict.fromkeys(EXPLICIT, 0.9) | {"resolved": 0.6, "title": 0.6, "address": 0.45, "tag": 0.4, "loosely": 0.4}
_WORTH |= {"same sentence": 0.3, "next sentence": 0.2}
_TOPICS = {"enemy": "hostile", "lover": "love", "spouse": "love", "employer": "service", "teacher": "lesson"}
_TOPICS |= {"colleague": "work", "friend": "warm"}


class Passages:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._own = {who: set(survey.company.own.get(who, ())) for who in survey.mentions.characters}
        worded: dict[tuple[Link, Cue], float] = defaultdict(float)
        read: dict[tuple[Link, Cue], float] = defaultdict(float)
        for each in survey.statements:
            key = canonical(each.bearer, each.role, each.owner), each.cue
            if each.form == "read":
                read[key] = max(read[key], each.weight)
            elif each.form in _WORTH:
                worded[key] = max(worded[key], _WORTH[each.form] * each.weight)
        self.cues: dict[Link, list[tuple[float, Cue]]] = defaultdict(list)  # the strongest first
        for link, cue in dict.fromkeys([*worded, *read]):
            by_wording, by_model = worded.get((link, cue), 0.0), read.get((link, cue), 0.0)
            score = (by_wording + 2 * by_model) / 3 if cue.start in survey.read else by_wording
            self.cues[link].append((round(score, 3), cue))
        for found in self.cues.values():
            found.sort(key=lambda row: (-row[0], row[1].start))

    def qualifiers(self) -> dict[Link, str | None]:
        return {
            link: cue.qualifier
            for link, found in self.cues.items()
            for score, cue in reversed(found)
            if cue.qualifier and score >= STATED / 2
        }

    def best(self, link: Link) -> float:
        return self.cues[link][0][0] if link in self.cues else 0.0

    def earliest(self, link: Link) -> Evidence | None:
        """The first passage that states the tie; or failing that, the first of those that come nearest."""
        least = max(STATED / 2, min(STATED, self.best(link)))
        found = [(score, cue) for score, cue in self.cues.get(link, ()) if score >= least]
        return next((self._around(cue, score) for score, cue in sorted(found, key=lambda row: row[1].start)), None)

    def stating(self, link: Link, least: float = 0.12) -> tuple[Evidence, ...]:
        best = (self._around(cue, score) for score, cue in self.cues.get(link, ())[: 2 * _KEPT] if score >= least)
        return _distinct(best)

    def showing(self, link: Link, within: Span | None = None) -> tuple[Evidence, ...]:
        """Passages that state the tie; then the pair's sentences on its topic; or else where each is first named."""
        a, role, b = link
        company, sentences = self._survey.company, self._survey.book.sentences
        stated = self.stating(link, STATED / 2 if category_of(role) != "family" else 0.12)
        shared = np.array(company.together(a, b), dtype=np.int64)
        if within:
            stated = tuple(each for each in stated if within.start <= each.start < within.end)
            shared = shared[(sentences.starts[shared] >= within.start) & (sentences.starts[shared] < within.end)]
        if stated and category_of(role) == "family":
            return stated
        topic = company.topics[shared, TOPICS.index(_TOPICS[role])] if role in _TOPICS else 0
        # Of a readable length, with both people in it, and rich in the topic.
        both = np.array([index in self._own[a] and index in self._own[b] for index in shared.tolist()], dtype=bool)
        merit = (1 + topic) * (1 + both) / (1 + abs(company.lengths[shared] - 22) / 30)
        chosen = [sentences[index] for index in shared[np.argsort(-merit, kind="stable")[:_KEPT]].tolist()]
        if not (stated or chosen):
            chosen = [self._sentence(self._survey.mentions.characters[who].first_appearance) for who in (a, b)]
        return _distinct([*stated, *(Evidence(each.start, each.end, 0.0) for each in chosen)])

    def _sentence(self, offset: int) -> Span:
        sentences = self._survey.book.sentences
        return sentences[int(sentences.locate(offset))]

    def _around(self, cue: Cue, score: float) -> Evidence:
        span = clip(self._survey.book.plain, self._sentence(cue.start), cue, _LONGEST_HALF)
        return Evidence(span.start, span.end, score)


def _distinct(passages: Iterable[Evidence]) -> tuple[Evidence, ...]:
    kept: Sequence[Evidence] = ()
    for each in passages:
        if not any(each.start < other.end and other.start < each.end for other in kept):
            kept = (*kept, each)
    return tuple(kept[:_KEPT])
