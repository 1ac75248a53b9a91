"""A woman's names before and after her marriage."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from castlist.doc.book import Book
from castlist.people.identity.aliases import gender_of
from castlist.people.identity.drafts import Draft
from castlist.people.identity.proposals import Proposal, are_two, by_surname
from castlist.people.identity.scenes import Scenes

_WEDS = re.compile(
    r" (?:had |was |then |at last |soon )*(?:married|wedded)(?: to)? |'s (?:marriage|wedding) (?:to|with) "
    r"| (?:had )?(?:became|become) the (?:wife|bride) of "
)
_COUPLE_WEDS = re.compile(r" (?:were|had been) (?:\w+ly )?(?:married|wed)\b")
_HER_HUSBAND = re.compile(r"""'s husband|[^A-Z.!?"]{0,80} her husband""")
_FEWEST_OF_A_WIFE, _FEWEST_OF_A_LEAD = 2, 50


def wives(book: Book, people: Sequence[Draft], scenes: Scenes) -> Iterator[Proposal]:
    """A Mrs. Hale and a Ruth Hale who never meet, if Ruth has a husband or the book has no other Hale."""
    for bearers in by_surname(people).values():
        women = [person for person in bearers if person.count >= 10 and gender_of(person.aliases) == "female"]
        named = [woman for woman in women if any(alias.given for alias in woman.aliases)]
        if len(women) == 2 and len(named) == 1 and scenes.shared_utterances(*women) <= 1:
            is_never_miss = not any("miss" in alias.titles for woman in women for alias in woman.aliases)
            husbands = sum(bool(_HER_HUSBAND.match(book.plain, span.end)) for _, span in named[0].uses)
            if is_never_miss and (len(bearers) == 2 or husbands >= 2):
                a, b = women
                yield a, b, f"{a.usual.written} and {b.usual.written} share a surname, and never meet"


def twice_surnamed(people: Sequence[Draft], scenes: Scenes) -> Iterator[Proposal]:
    """A Nora who is now Nora Finch and now Nora Abbot, in a book where she is often with an Abbot."""
    bearers, by_given_name = by_surname(people), defaultdict(list)
    for person in people:
        for given in dict.fromkeys(alias.given for alias in person.aliases if alias.given):
            by_given_name[given].append(person)
    for given, namesakes in by_given_name.items():
        lead, *others = sorted(namesakes, key=lambda person: person.usual.name.words != (given,))
        is_undecided = lead.likely and lead.count >= _FEWEST_OF_A_LEAD and gender_of(lead.aliases) == "female"
        surnames = {alias.surname for other in others for alias in other.aliases if alias.given == given} - {None}
        men = [man for surname in surnames for man in bearers[surname or ""] if gender_of(man.aliases) == "male"]
        if is_undecided and len(surnames) == 2 and any(scenes.shared_utterances(lead, man) >= 8 for man in men):
            for other in (other for other in others if len(scenes.tagged[other]) < len(scenes.tagged[lead]) / 2):
                yield (
                    lead,
                    other,
                    f"{other.usual.written} is taken for {lead.usual.written}, before or after a marriage",
                )


def brides(book: Book, people: Sequence[Draft], scenes: Scenes) -> Iterator[Proposal]:
    """A Mrs. Abbot who comes into the book as the maiden name of Mr. Abbot's bride goes out of it."""
    matches: dict[str | None, list[tuple[int, Draft]]] = defaultdict(list)
    for (first, a), (second, b) in pairwise(scenes.uses):
        is_couple = book.plain[first.end : second.start] == " and " and _COUPLE_WEDS.match(book.plain, second.end)
        is_wedding = is_couple or _WEDS.fullmatch(book.plain, first.end, second.start)
        if is_wedding and {gender_of(a.aliases), gender_of(b.aliases)} == {"female", "male"}:
            bride, groom = (a, b) if gender_of(a.aliases) == "female" else (b, a)
            for surname in {alias.surname for alias in groom.aliases} - {None}:
                matches[surname].append((first.start, bride))
    for wife in people:
        name = wife.usual
        if name.name.has_title("married") and name.count >= _FEWEST_OF_A_WIFE and not name.given:
            arrives, settles = (name.spans[name.count * tenths // 10].start for tenths in (2, 5))
            found = {
                bride
                for offset, bride in matches[name.surname]
                if offset < arrives and _gives_up_her_name(bride, name.surname, settles)
                if not are_two(bride, wife, scenes)
            }
            if len(found) == 1:
                (bride,) = found
                yield bride, wife, f"{bride.usual.written} marries and becomes {name.written}"


def _gives_up_her_name(bride: Draft, new_surname: str | None, by: int) -> bool:
    old = [span.start for alias in bride.aliases if alias.surname for span in alias.spans]
    has_new_name = any(alias.surname == new_surname for alias in bride.aliases)
    return not has_new_name and sum(start < by for start in old) >= 0.7 * len(old)
