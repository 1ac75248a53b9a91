"""Plain statements that the family cannot take."""

from collections.abc import Iterator

from castlist.doc.ties import Contradiction, Finding
from castlist.relations.family import Family
from castlist.relations.passages import PLAIN, Passages
from castlist.relations.roles import Link, canonical, category_of
from castlist.relations.rulings import Rulings


def find_contradictions(family: Family, passages: Passages, rulings: Rulings) -> Iterator[Contradiction]:
    """Both sides must be in the book's words: a tie that castlist only infers is no fault of the author's."""
    for link, found in passages.cues.items():
        (score, cue), (a, role, b) = found[0], link
        if score < PLAIN or category_of(role) != "family" or link in family.facts or link in rulings.denied:
            continue
        if "in_law" in cue.roles and canonical(a, "in_law", b) in family.facts:
            continue  # "sister" for a sister-in-law
        if (held := family.clash_with(link)) and (grounds := _grounds(family, passages, held)):
            evidence = tuple(each for ground in grounds for each in passages.stating(ground, PLAIN)[:1])
            yield Contradiction(
                Finding(*link, score, passages.stating(link, PLAIN)),
                Finding(*held, round(family.facts[held].confidence, 3), evidence),
            )


def _grounds(family: Family, passages: Passages, link: Link) -> list[Link]:
    """The plainly stated ties on which this one rests, or none if it does not rest on such alone."""
    if passages.stating(link, PLAIN):
        return [link]
    parts = [_grounds(family, passages, premise) for premise in family.facts[link].premises]
    return [ground for part in parts for ground in part] if all(parts) else []
