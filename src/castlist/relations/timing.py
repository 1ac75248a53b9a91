"""The chapters in which a tie holds."""

from collections import defaultdict
from functools import cache

import numpy as np
from numpy.typing import NDArray

from castlist.change_points import find_changes
from castlist.doc.spans import Span, Spans
from castlist.english.names import parse_name
from castlist.relations.family import Family
from castlist.relations.feeling import Feeling
from castlist.relations.passages import STATED, Passages
from castlist.relations.roles import Link, canonical
from castlist.relations.survey import Survey

_NAME_WEIGHT = 0.3  # of each "Miss" or "Mrs.", beside a plain statement's 1
_SILENCE_WEIGHT = 0.004  # of each sentence together that says nothing of a marriage
_FEWEST_SIGNS = 0.55  # of a courtship, below which a couple is married from the start
_CLEAR = 0.12  # a tone that is not just the book's usual one


class Timing:
    def __init__(self, survey: Survey, passages: Passages, family: Family) -> None:
        self._survey, self._passages, self._family = survey, passages, family
        self._chapters = Spans.over(survey.book.chapters)
        self._homes = self._chapters.locate(survey.book.sentences.starts)
        self._characters = survey.mentions.characters
        self._titled: dict[str, list[tuple[int, str | None]]] = defaultdict(list)  # a Miss, or a Mrs. with her surname
        for mention in survey.cast.mentions:
            name = parse_name(survey.book.plain[mention.start : mention.end])
            if name.has_title("single") or (name.has_title("married") and name.words):
                self._titled[mention.character].append(
                    (mention.start, None if name.has_title("single") else name.words[-1])
                )
        self.wedding = cache(self._wedding)

    def chapter_at(self, offset: int) -> int:
        return int(self._chapters.locate(offset))

    def is_remarriage(self, marriage: Link, child: str) -> bool:
        """Whether the child is in the story before the wedding."""
        return self.chapter_at(self._characters[child].first_appearance) < self.wedding(marriage)

    def span(self, chapters: range) -> Span:
        return Span(self._chapters[chapters[0]].start, self._chapters[chapters[-1]].end)

    def of_family_tie(self, link: Link) -> range:
        """From when both have appeared. A marriage holds from its wedding to the next, and in-laws from the wedding."""
        a, role, b = link
        start = int(self._chapters.locate([self._characters[who].first_appearance for who in (a, b)]).max())
        if role == "spouse":
            others = (canonical(one, role, other) for one in (a, b) for other in self._family.bearers(role, one))
            start = max(start, self.wedding(link))
            return range(start, min([len(self._chapters), *(at for at in map(self.wedding, others) if at > start)]))
        premises = self._family.facts[link].premises if link in self._family.facts else ()
        is_by_marriage = role == "in_law" or not self._passages.stating(link, STATED)
        weddings = [self.wedding(each) for each in premises if each[1] == "spouse" and is_by_marriage]
        return range(max([start, *weddings]), len(self._chapters))

    def of_company(self, a: str, b: str) -> range:
        """From the pair's first sentence together to their last."""
        homes = self._homes[self._survey.company.together(a, b)]
        return range(homes[0], homes[-1] + 1) if len(homes) else self.of_family_tie((a, "", b))

    def _wedding(self, link: Link) -> int:
        """The chapter that best parts the signs of courtship from those of marriage; 0 for an old marriage."""
        a, _, b = link
        before, after = (self._signs(canonical(a, role, b)) for role in ("lover", "spouse"))
        for one, other in ((a, b), (b, a)) if self._characters[a].gender != self._characters[b].gender else ():
            for offset, surname in self._titled[one] if self._characters[one].gender == "female" else ():
                if surname in (None, self._characters[other].surname):
                    (after if surname else before)[self.chapter_at(offset)] += _NAME_WEIGHT
        together = np.bincount(self._homes[self._survey.company.together(a, b)], minlength=len(before))
        gains = np.concatenate([[0], np.cumsum(before + _SILENCE_WEIGHT * together - after)[:-1]])
        best = len(gains) - 1 - int(gains[::-1].argmax())
        return best if before[: best + 1].sum() >= _FEWEST_SIGNS else 0

    def _signs(self, link: Link) -> NDArray[np.float64]:
        found = self._passages.cues.get(link, [])
        homes = self._chapters.locate([cue.start for _, cue in found])
        return np.bincount(homes, [score for score, _ in found], len(self._chapters)).astype(np.float64)

    def turn(self, a: str, b: str) -> tuple[int, bool] | None:
        """The chapter at which a pair's words last turn from warm to hostile (True) or back, beyond the noise."""
        feeling = Feeling(self._survey, a, b, self._chapters)
        changes = find_changes(feeling.tones, feeling.weights)
        turns = [
            each for each in changes if min(each.before, each.after) < -_CLEAR < _CLEAR < max(each.before, each.after)
        ]
        return (turns[-1].at, turns[-1].after < 0) if turns else None
