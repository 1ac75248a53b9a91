"""Each pair's ties, with their grounds and their chapters."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from castlist.doc.ties import Basis, Claim, Evidence, Tie
from castlist.relations.family import Family
from castlist.relations.pairs.table import Table
from castlist.relations.passages import STATED, Passages
from castlist.relations.roles import CATEGORIES, ROLES, Link, canonical, category_of, inverse
from castlist.relations.rulings import Rulings
from castlist.relations.solver import IS_FAMILY
from castlist.relations.timing import Timing

_RELATIVE = 0.65  # the least probability of being one family, where no kind of tie fits
_LEAST_FOR_A_KIND = 0.5  # Below this nobody is called an enemy or a lover.
_REVEALING = ("lover", "enemy", "relative")
_MILD = [ROLES.index(role) for role in ("friend", "acquaintance")]
_PROFESSIONAL = np.array([category_of(role) == "professional" for role in ROLES])
_SOCIAL = np.array([category_of(role) == "social" for role in ROLES])


@dataclass(frozen=True)
class Histories:
    family: Family
    passages: Passages
    timing: Timing
    rulings: Rulings
    qualifiers: Mapping[Link, str | None]
    disclosed: Mapping[Link, int]  # the chapter from which each family tie is known

    def ties(self, a: str, b: str, probabilities: Table, *, interact: bool) -> list[Tie]:
        """The chief tie first. `probabilities` are those of a's roles to b."""
        links = [canonical(a, role, b) for role in self.family.roles(a, b)]
        ties = [tie for link in sorted(links, key=_closeness) for tie in self._family_ties(link, a, probabilities)]
        given = [link for link in self.rulings.given if {link[0], link[2]} == {a, b} and link not in links]
        ties += [self._tie(link, 1.0, self.timing.of_company(a, b)) for link in given]
        if not ties and (related := float(probabilities[IS_FAMILY].sum())) > _RELATIVE:
            return [self._tie((a, "relative", b), related, self.timing.of_family_tie((a, "", b)))]
        if not interact or (a, b) in self.rulings.pairs():
            return ties
        chapters = self.timing.of_company(a, b)
        if not ties:
            return self._other_ties(a, b, probabilities, chapters)
        # Those whom a wedding makes kin were something to each other before it.
        earlier = range(chapters.start, min(chapters.stop, *(tie.chapters[0] for tie in ties)))
        others = probabilities * ~IS_FAMILY
        return ties + (self._other_ties(a, b, others / others.sum(), earlier) if earlier and others.any() else [])

    def _family_ties(self, link: Link, first: str, probabilities: Table) -> Iterator[Tie]:
        a, role, b = link
        own = float(probabilities[ROLES.index(role if a == first else inverse(role))])
        chapters = self.timing.of_family_tie(link)
        confidence = max(own, self.family.facts[link].confidence)
        yield self._tie(link, confidence, chapters)
        lovers = canonical(a, "lover", b)
        if role == "spouse" and self.timing.wedding(link) and lovers not in self.rulings.denied:
            met = self.timing.of_company(a, b).start
            cues = self.passages.cues.get(lovers, [])
            signs = [self.timing.chapter_at(cue.start) for score, cue in cues if score >= STATED / 2]
            if courtship := range(max(met, min(signs, default=chapters.start)), chapters.start):
                yield self._tie(lovers, confidence, courtship, is_phase=True)

    def _other_ties(self, a: str, b: str, probabilities: Table, chapters: range) -> list[Tie]:
        kind = _PROFESSIONAL if probabilities[_PROFESSIONAL].sum() > probabilities[_SOCIAL].sum() else _SOCIAL
        best = int((probabilities * kind).argmax())
        if kind is _SOCIAL and probabilities[best] < _LEAST_FOR_A_KIND:
            best = max(_MILD, key=lambda role: probabilities[role])
        if not probabilities[best]:
            return []
        may_turn = ROLES[best] in ("friend", "enemy", "acquaintance")
        if may_turn and (phases := self._phases(a, b, float(probabilities[~IS_FAMILY].sum()) / 2, chapters)):
            return phases
        is_phase = chapters != self.timing.of_company(a, b)
        return [self._tie(canonical(a, ROLES[best], b), float(probabilities[best]), chapters, is_phase=is_phase)]

    def _phases(self, a: str, b: str, confidence: float, chapters: range) -> list[Tie]:
        """Friends who fall out, or enemies who make it up: first what they are at the end."""
        at, sours = self.timing.turn(a, b) or (0, False)
        later, earlier = (canonical(a, role, b) for role in (("enemy", "friend") if sours else ("friend", "enemy")))
        if at not in chapters[1:] or self.rulings.denied & {later, earlier}:
            return []
        return [
            self._tie(later, confidence, range(at, chapters.stop), is_phase=True),
            self._tie(earlier, confidence, range(chapters.start, at), is_phase=True),
        ]

    def _tie(self, link: Link, confidence: float, chapters: range, *, is_phase: bool = False) -> Tie:
        fact = self.family.facts.get(link)
        premises = fact.premises if fact else ()
        if premises:
            evidence = self.passages.stating(link, STATED / 2)
        else:
            evidence = self.passages.showing(link, self.timing.span(chapters) if is_phase else None)
        basis: Basis = "stated" if evidence and evidence[0].score >= STATED else "derived" if premises else "inferred"
        is_given, first = link in self.rulings.given, self.passages.earliest(link)
        if first and is_phase and self.timing.chapter_at(first.start) not in chapters:
            first = None
        known_from = self.disclosed.get(link, self._first_shown(link, first, evidence))
        if first and all(each.start >= first.end or each.end <= first.start for each in evidence):
            evidence += (first,)
        return Tie(
            *link,
            category=CATEGORIES[link[1]],
            confidence=1.0 if is_given else round(confidence, 3),
            basis="correction" if is_given else basis,
            chapters=tuple(chapters),
            known_from=max(chapters.start, known_from),
            evidence=evidence,
            follows_from=tuple(Claim(*premise) for premise in premises),
            qualifier=self.qualifiers.get(link) or self._inherited(link, premises),
        )

    def _first_shown(self, link: Link, stating: Evidence | None, evidence: Sequence[Evidence]) -> int:
        """Love, enmity and unexplained kinship wait for a passage that says so, or else for their best."""
        if link[1] in _REVEALING:
            shown = [stating] if stating else evidence[:1]
        else:
            shown = [] if link[1] == "acquaintance" else [*evidence, *filter(None, [stating])]
        return min((self.timing.chapter_at(each.start) for each in shown), default=0)

    def _inherited(self, link: Link, premises: Sequence[Link]) -> str | None:
        """A parent's new spouse is a step-parent, and a half-brother's tie to one sister is his tie to the others."""
        if link[1] not in ("parent", "sibling"):
            return None
        if link[1] == "parent" and any(
            each[1] == "spouse" and self.timing.is_remarriage(each, link[2]) for each in premises
        ):
            return "step"
        return next((found for each in premises if each[1] == link[1] and (found := self.qualifiers.get(each))), None)


def _closeness(link: Link) -> int:
    return ROLES.index(link[1])
