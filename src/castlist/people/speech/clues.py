"""How strongly the words around a turn point at each possible speaker."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest

from castlist.doc.people import Character, Gender
from castlist.english.names import parse_name
from castlist.english.words import word_rows
from castlist.people.speech.referents import Referent
from castlist.people.speech.turns import Turn

STRANGER = "?"  # somebody who is not in the cast
_SUITING = {noun: titles for noun, *titles in word_rows("noun_titles")}
_CANDIDATES = 7
_NEVER_TAGGED = -4.0  # on the scale of log(tags / 10)


@dataclass(frozen=True)
class Weights:
    """Log-odds of each clue. Reaches are in characters of text."""

    presence: float = 0.6
    presence_reach: float = 2500
    talkativeness: float = 0.3
    stranger: float = -2.5
    stranger_described: float = 2.0
    wrong_gender: float = -8.0
    unknown_gender: float = -1.0
    title_fits: float = 3.0
    title_suits: float = 1.5
    latest_subject: float = 1.2
    actor: float = 3.0
    lead_in: float = 1.0
    called_before: float = 2.5
    called_after: float = 1.0
    calls_self: float = -6.0
    speaks_of_self: float = -3.0
    same_speaker: float = -3.0
    same_after_narration: float = 1.5
    same_runs_on: float = 6.0
    alternation: float = 2.0
    alternation_reach: float = 3000
    narration_reach: float = 150


WEIGHTS = Weights()


class Stage:
    """Who is in the scene, as the narration up to a point has it."""

    def __init__(self, referents: Sequence[Referent], characters: Mapping[str, Character], tags: Counter[str]) -> None:
        self._talkativeness = {who: math.log(min(times, 30) / 10) for who, times in tags.items()}
        self._referents, self._characters = referents, characters
        self._titles = {
            key: {title.standard for alias in character.aliases for title in parse_name(alias).titles}
            | {alias.lower() for alias in character.aliases}
            for key, character in characters.items()
        }
        self._next, self._now = 0, 0
        self._presence: dict[str, float] = defaultdict(float)
        self._latest: dict[Gender | None, str] = {}  # the last named subject of each gender
        self._meant: dict[int, str] = {}  # whom each subject so far most likely stands for, by its offset
        self._lead_in: Referent | None = None

    def advance(self, turn: Turn) -> None:
        end = max([turn.end, *(actor.end for actor in turn.actors)])
        self._lead_in = None
        while self._next < len(self._referents) and (referent := self._referents[self._next]).end <= end:
            self._next += 1
            if referent.kind == "name":
                self.note([referent.word], referent.start, 1.0 if referent.is_subject else 0.5)
                if referent.is_subject or referent.gender not in self._latest:
                    self._latest[referent.gender] = referent.word
            if referent.is_subject and referent.kind in ("name", "pronoun"):
                meant = referent.word if referent.kind == "name" else self._latest.get(referent.gender, "")
                self._meant[referent.start] = meant
                self._lead_in = (
                    referent if turn.start - min(turn.gap, 250) < referent.end < turn.start else self._lead_in
                )

    def note(self, people: Sequence[str], offset: int, weight: float) -> None:
        if offset - self._now > 200:
            fading = math.exp((self._now - offset) / WEIGHTS.presence_reach)
            self._presence = defaultdict(float, {who: x * fading for who, x in self._presence.items() if x > 1e-4})
            self._now = offset
        for who in people:
            self._presence[who] += weight

    def scores(self, turn: Turn, before: Sequence[Turn], after: Sequence[Turn], in_play: set[str]) -> dict[str, float]:
        w = WEIGHTS
        after = [other for other in after if other.gap < 1000]
        soon = [other.tag.word for other in after if other.tag and other.tag.kind == "name"]
        called_before = before[0].called if before and turn.gap < 1000 else []
        called_after = after[0].called if after else []
        present = nlargest(_CANDIDATES, self._presence, key=self._presence.__getitem__)
        scores = {STRANGER: w.stranger}
        for who in sorted({*present, *in_play, *soon, *called_before, *called_after} - {STRANGER}):
            presence = self._presence.get(who, 0) + 0.5 * (who in soon or who in called_after)
            scores[who] = (
                w.presence * math.log(min(presence, 3) + 0.05)
                + w.talkativeness * self._talkativeness.get(who, _NEVER_TAGGED)
                + w.called_before * (who in called_before)
                + w.called_after * (who in called_after)
                + w.calls_self * (who in turn.called)
                + w.speaks_of_self * (who in turn.spoken_of)
            )
        if turn.tag:
            self._weigh_tag(turn.tag, scores)
        elif turn.actors:
            self._weigh_actor(turn, scores)
        elif self._lead_in and (who := self._meant.get(self._lead_in.start, "")) in scores:
            scores[who] += w.lead_in
        return scores

    def _weigh_tag(self, tag: Referent, scores: dict[str, float]) -> None:
        """A pronoun or a description: "she said", "said the doctor"."""
        w = WEIGHTS
        self._weigh_gender(tag.gender, scores, 1.0)
        if tag.kind == "pronoun" and (who := self._meant.get(tag.start, "")) in scores:
            scores[who] += w.latest_subject
        elif tag.kind != "pronoun":
            scores[STRANGER] += w.stranger_described if tag.kind == "noun" else -w.wrong_gender
            for who in scores.keys() - {STRANGER}:
                scores[who] += w.title_fits * (tag.word in self._titles[who])
                scores[who] += w.title_suits * (not self._titles[who].isdisjoint(_SUITING.get(tag.word, ())))

    def _weigh_actor(self, turn: Turn, scores: dict[str, float]) -> None:
        """Whoever acts in a paragraph is usually the one who speaks in it."""
        earlier = [actor for actor in turn.actors if actor.end < turn.start]
        actor = earlier[0] if len(earlier) < 3 and earlier else earlier[-1] if earlier else turn.actors[0]
        self._weigh_gender(actor.gender, scores, 0.3)
        if (who := self._meant.get(actor.start, "")) in scores:
            scores[who] += WEIGHTS.actor if actor.kind == "name" else WEIGHTS.latest_subject

    def _weigh_gender(self, gender: Gender | None, scores: dict[str, float], trust: float) -> None:
        for who in scores.keys() - {STRANGER} if gender else ():
            own = self._characters[who].gender
            scores[who] += trust * (WEIGHTS.unknown_gender if own is None else WEIGHTS.wrong_gender * (own != gender))
