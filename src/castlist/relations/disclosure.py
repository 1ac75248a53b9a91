"""The chapter by whose end a reader can know of each family tie. A tie may hold long before the book tells of it."""

from collections.abc import Mapping, Sequence

from castlist.doc.people import Character
from castlist.relations.family import Fact, Family
from castlist.relations.passages import Passages
from castlist.relations.roles import Link
from castlist.relations.timing import Timing


def disclose_family(
    family: Family, passages: Passages, timing: Timing, characters: Mapping[str, Character]
) -> dict[Link, int]:
    """The earliest of the ways to know: a passage that says so, or two known ties from which it follows."""
    starts = {link: timing.of_family_tie(link).start for link in family.facts}
    known: dict[Link, int] = {}
    for link, fact in family.facts.items():
        a, b = characters[link[0]], characters[link[2]]
        if first := passages.earliest(link):
            known[link] = max(starts[link], timing.chapter_at(first.start))
        elif not fact.premises:  # Names show it as soon as both are met; otherwise only its best passage does.
            shown = () if a.surname and a.surname == b.surname else passages.showing(link)[:1]
            known[link] = max([starts[link], *(timing.chapter_at(each.start) for each in shown)])
    derived = [fact for fact in family.facts.values() if fact.premises]
    _derive(known, starts, derived)
    # A tie that is known from its start cannot be known sooner, and in a large family most are.
    late = [link for link in family.facts if known.get(link) != starts[link]]
    _derive(known, starts, [*family.derivations(late), *derived])
    return known


def _derive(known: dict[Link, int], starts: Mapping[Link, int], derivations: Sequence[Fact]) -> None:
    """Bring each tie forward to the chapter by which its premises are known."""
    is_settled = False
    while not is_settled:
        is_settled = True
        for each in (each for each in derivations if all(premise in known for premise in each.premises)):
            chapter = max(starts[each.link], *(known[premise] for premise in each.premises))
            if chapter < known.get(each.link, chapter + 1):
                known[each.link], is_settled = chapter, False
