"""One consistent family. It takes a tie, with all that follows from it, only if nothing that it holds is broken."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from castlist.doc.people import Gender
from castlist.english.words import word_rows
from castlist.errors import CastlistError
from castlist.relations.roles import Link, canonical, inverse

CORE = ("spouse", "parent", "sibling")  # the ties from which the others follow
# By the role of a to x, and of x to b: the role of a to b, and how sure that is.
RULES: Mapping[tuple[str, str], tuple[str, float]] = {
    roles: (result, float(sureness))
    for first, second, third, sureness in word_rows("kinship_rules")
    for roles, result in (((first, second), third), ((inverse(second), inverse(first)), inverse(third)))
}
_CORE_ROLES = {*CORE, *map(inverse, CORE)}
_ELDERS = ("parent", "grandparent", "uncle_aunt")
_ONLY_TIES = ("parent", "child", "sibling", "grandparent", "grandchild")  # two people who have one have no other
_LEAST_SURE = 0.4  # for a derived tie
MOST_TIES = 20_000  # as 200 siblings have; the ways to derive them grow with the cube of that number


@dataclass(frozen=True)
class Fact:
    link: Link
    confidence: float
    premises: tuple[Link, ...] = ()


class Family:
    def __init__(self, genders: Mapping[str, Gender | None], barred: Collection[Link] = ()) -> None:
        """`barred` ties are known to be false, and are never derived."""
        self.facts: dict[Link, Fact] = {}
        self._genders, self._barred = genders, barred
        self._kin: dict[str, dict[str, list[str]]] = defaultdict(dict)  # [a][b]: the roles of a to b
        self._siblings: dict[str, set[str]] = defaultdict(set)
        self._juniors: dict[str, set[str]] = defaultdict(set)  # those to whom each is an elder

    def roles(self, a: str, b: str) -> list[str]:
        return self._kin[a].get(b, [])

    def bearers(self, role: str, owner: str) -> list[str]:
        return [other for other, roles in self._kin[owner].items() if inverse(role) in roles]

    def add(self, link: Link, confidence: float, *, may_double: bool = False) -> Link | None:
        """Take the tie, or give the one that it clashes with. `may_double` allows a second spouse, mother or father."""
        link = canonical(*link)
        if link in self.facts:
            return None
        if not may_double and (rival := self._rival(*link)):
            return rival
        before, added, queue = len(self.facts), set(), deque([Fact(link, confidence)])
        while queue:
            fact = queue.popleft()
            if fact.link in self.facts:
                continue
            if clash := self._clash(*fact.link):
                # Where families marry twice into each other, the closer or the shorter derivation stands.
                if fact.premises and (clash in added or (link[1] == "spouse" and fact.link[1] not in CORE)):
                    continue
                self.undo(before)
                return clash
            self._insert(fact)
            added.add(fact.link)
            queue += self._consequences(fact, self._is_new)
        return None

    def clash_with(self, link: Link) -> Link | None:
        """As `add`, but the family stays as it is."""
        before = len(self.facts)
        clash = self.add(link, 1.0, may_double=link[1] == "spouse")
        self.undo(before)
        return clash

    def explain(self) -> None:
        """Where a stated tie of the wider family also follows from two core ties, note them."""
        for fact in [fact for fact in self.facts.values() if fact.link[1] in CORE]:
            for derived in self._consequences(fact, lambda _a, role, _b: role not in _CORE_ROLES):
                known = self.facts.get(derived.link)
                is_grounded = all(each[1] in CORE for each in derived.premises)
                if known and not known.premises and is_grounded:
                    self.facts[known.link] = replace(known, premises=derived.premises)

    def derivations(self, links: Collection[Link]) -> Iterator[Fact]:
        """Every way in which two ties give one of these."""
        wanted = {*links, *((b, inverse(role), a) for a, role, b in links)}
        people = {a for a, _, _ in wanted}
        for (a, _, b), fact in self.facts.items():
            if a in people or b in people:
                yield from self._consequences(fact, lambda *link: link in wanted)

    def _insert(self, fact: Fact) -> None:
        a, role, b = fact.link
        if len(self.facts) >= MOST_TIES:
            raise CastlistError(f"The book's families are past the limit of {MOST_TIES:,} ties. Analyse it in parts.")
        self.facts[fact.link] = fact
        self._kin[a].setdefault(b, []).append(role)
        self._kin[b].setdefault(a, []).append(inverse(role))
        self._index(a, b)

    def _index(self, one: str, other: str) -> None:
        for a, b in ((one, other), (other, one)):
            for table, roles in ((self._siblings, ("sibling",)), (self._juniors, _ELDERS)):
                if any(role in roles for role in self.roles(a, b)):
                    table[a].add(b)
                else:
                    table[a].discard(b)

    def undo(self, size: int) -> None:
        while len(self.facts) > size:
            (a, _, b), _ = self.facts.popitem()
            self._kin[a][b].pop()
            self._kin[b][a].pop()
            self._index(a, b)

    def _is_new(self, a: str, role: str, b: str) -> bool:
        return role not in self._kin[a].get(b, ())

    def _consequences(self, fact: Fact, is_wanted: Callable[[str, str, str], bool]) -> Iterator[Fact]:
        one, role, other = fact.link
        for a, first, x in ((one, role, other), (other, inverse(role), one)):
            for b, seconds in self._kin[x].items():
                for second in seconds:
                    if a != b and (rule := RULES.get((first, second))) and is_wanted(a, rule[0], b):
                        result, sureness = rule
                        premise, link = self.facts[canonical(x, second, b)], canonical(a, result, b)
                        confidence = sureness * min(fact.confidence, premise.confidence)
                        if confidence >= _LEAST_SURE and link not in self._barred and self._follows(link):
                            yield Fact(link, confidence, (fact.link, premise.link))

    def _follows(self, link: Link) -> bool:
        """A rule's exceptions, which come of second marriages."""
        a, role, b = link
        if role == "spouse":
            return {self._genders[a], self._genders[b]} == {"female", "male"} and not self._rival(*link)
        if role == "cousin" and "sibling" in self.roles(a, b):
            return False
        return role != "parent" or not self._rival(*link)

    def _rival(self, a: str, role: str, b: str) -> Link | None:
        """The tie that already fills the place."""
        if role == "spouse":
            taken = (canonical(other, role, one) for one in (a, b) for other in self.bearers(role, one))
            return next((link for link in taken if link != (a, role, b)), None)
        parents = [other for other in self.bearers(role, b) if other != a] if role == "parent" else []
        alike = (other for other in parents if len(parents) > 1 or self._genders[other] == self._genders[a] is not None)
        return next(((other, role, b) for other in alike), None)

    def _clash(self, a: str, role: str, b: str) -> Link | None:
        for held in self.roles(a, b):
            is_married_down = "spouse" in (held, role) and {held, role} & {"uncle_aunt", "nephew_niece"}
            if held in _ONLY_TIES or role in _ONLY_TIES or held == inverse(role) or is_married_down:
                return canonical(a, held, b)
        # The family has no circle of descent, and a tie that only cuts short a line in it cannot make one.
        if role in _ELDERS:
            is_short_cut = not self._juniors[a].isdisjoint(self._siblings[b])
            is_short_cut = is_short_cut or any(b in self._juniors[peer] for peer in self._siblings[a])
            return None if is_short_cut else self._descent(b, a, may_be_level=True)
        if not self._siblings[a].isdisjoint(self._siblings[b]):
            return None
        return (self._descent(a, b) or self._descent(b, a)) if role in ("sibling", "spouse") else None

    def _descent(self, elder: str, younger: str, *, may_be_level: bool = False) -> Link | None:
        """The last tie of a line that leads down the generations from the one to the other."""
        stack, seen = [(elder, may_be_level)], set()
        while stack:
            one, is_lower = stack.pop()
            for other, roles in self._kin[one].items():
                for role in (role for role in roles if role in (*_ELDERS, "sibling")):
                    step = other, is_lower or role != "sibling"
                    if step == (younger, True):
                        return canonical(one, role, other)
                    if step not in seen:
                        seen.add(step)
                        stack.append(step)
        return None
