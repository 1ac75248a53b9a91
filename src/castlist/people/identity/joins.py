"""Join people whose names have nothing in common, on what the story shows of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from castlist.doc.book import Book
from castlist.people.identity.answers import answering, narrators_names
from castlist.people.identity.drafts import Draft
from castlist.people.identity.marriages import brides, twice_surnamed, wives
from castlist.people.identity.proposals import Proposal, are_two
from castlist.people.identity.scenes import Scenes

_RENAMED = re.compile(
    r"(?:,|—| \() ?(?:(?:who (?:was|is) )?(?:now|afterwards|formerly)|n[ée]e|alias|otherwise"
    r"|(?:better |commonly |usually |generally )?(?:known as|called)|whose (?:real |Christian |maiden )?name was)"
    r' (?:the |")?| (?:had become|became|was now) (?=M)'
)


def join_by_story(book: Book, people: Sequence[Draft]) -> list[Draft]:
    """Each proposal is checked between all that has been joined on either side."""
    scenes = Scenes(book, people)
    circle = {person: [person] for person in people}
    accepted = []
    for a, b, reason in (
        *_stated(book, scenes),
        *answering(people, scenes),
        *narrators_names(people, scenes),
        *wives(book, people, scenes),
        *twice_surnamed(people, scenes),
        *brides(book, people, scenes),
    ):
        if circle[a] is not circle[b] and not any(are_two(x, y, scenes) for x, y in product(circle[a], circle[b])):
            accepted.append((a, b, reason))
            joined = circle[a] + circle[b]
            circle |= dict.fromkeys(joined, joined)
    home = {person: person for person in people}
    for a, b, reason in accepted:
        lesser, greater = sorted((home[a], home[b]), key=lambda person: person.count)
        greater.absorb(lesser, reason, is_doubtful=True)
        home |= {person: greater for person in circle[a] if home[person] is lesser}
    return [person for person in people if home[person] is person]


def _stated(book: Book, scenes: Scenes) -> Iterator[Proposal]:
    """ "Nora Finch, now Mrs. Abbot"; "Mr. Hale, the Vicar"."""
    for (first, a), (second, b) in pairwise(scenes.uses):
        between = book.plain[first.end : second.start] if second.start - first.end < 40 else ""
        is_office = between == ", the " and not b.usual.name.words and book.plain[second.end] in ",.;"
        if _RENAMED.fullmatch(between) or (is_office and book.plain[first.start - 2 : first.start] != ", "):
            yield a, b, f"the book says: {book.text[first.start : second.end]}"
