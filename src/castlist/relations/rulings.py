"""A reader's corrections of ties."""

import re
from dataclasses import dataclass, field

from castlist.corrections.model import Correction, Corrections
from castlist.doc.book import Book
from castlist.doc.lookup import Lookup
from castlist.doc.people import Cast
from castlist.relations.cues import NOUNS, qualifier_in
from castlist.relations.roles import ROLES, Link, Pair, canonical, category_of, pair_of

_VALUE = re.compile(r"(?P<not>not |no )?(?:the |an? )?(?P<tie>.+?) (?:of|to|with) (?P<name>.+)", re.I)
_QUALIFIER = re.compile(r"^(?:step|half|adopted|adoptive|foster)[ -]?")
_WORDS = {word: roles[0] for word, (roles, _) in NOUNS.items()} | {role: role for role in ROLES} | {"married": "spouse"}
_UNRELATED = ("unrelated", "related")


@dataclass
class Rulings:
    given: dict[Link, Correction] = field(default_factory=dict)
    qualifiers: dict[Link, str | None] = field(default_factory=dict)
    denied: set[Link] = field(default_factory=set)

    def pairs(self) -> set[Pair]:
        return {pair_of(a, b) for a, _, b in self.given}


def read_rulings(book: Book, cast: Cast, corrections: Corrections) -> Rulings:
    """A tie that is given takes the place of all others that castlist would find for the pair."""
    rulings, lookup = Rulings(), Lookup(book.chapters, cast.characters)
    for line in corrections.of("relation"):
        if not (value := _VALUE.fullmatch(line.value)):
            raise line.mistake("write it as relation: NAME -> mother of NAME.")
        a, b = line.person(line.subject, lookup), line.person(value["name"].strip('"'), lookup)
        if a == b:
            raise line.mistake("those two names are one character. Split them first.")
        links = _links(line, a, value["tie"].lower(), b)
        if value["not"] or value["tie"].lower() == "unrelated":
            rulings.denied |= links
            rulings.given = {link: each for link, each in rulings.given.items() if link not in links}
        elif len(links) == 1:
            (link,) = links
            rulings.given[link], rulings.qualifiers[link] = line, qualifier_in(value["tie"])
        else:
            raise line.mistake("say how they are related, as in: mother of NAME.")
    rulings.denied |= {canonical(a, role, b) for a, b in rulings.pairs() for role in ROLES}
    rulings.denied -= rulings.given.keys()
    return rulings


def _links(line: Correction, a: str, tie: str, b: str) -> set[Link]:
    if tie in _UNRELATED:
        return {canonical(a, role, b) for role in ROLES if category_of(role) == "family"}
    word = _QUALIFIER.sub("", tie)
    spellings = (re.sub(r"[ _/-]+", joint, word) for joint in "-_")
    if role := next((_WORDS[each] for each in spellings if each in _WORDS), None):
        return {canonical(a, role, b)}
    raise line.mistake(f"no tie is called '{tie}'. Use a word such as mother, cousin, friend or employer.", tie, _WORDS)
