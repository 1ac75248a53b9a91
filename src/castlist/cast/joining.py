"""Join people whose names have nothing in common, on what the story shows of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from castlist.book.model import Book
from castlist.cast.aliases import gender_of
from castlist.cast.drafts import Draft
from castlist.cast.identity import titles_conflict
from castlist.cast.scenes import Scenes

Proposal = tuple[Draft, Draft, str]
_RENAMED = re.compile(
    r"(?:,|—| \() ?(?:(?:who (?:was|is) )?(?:now|afterwards|formerly)|n[ée]e|alias|otherwise"
    r"|(?:better |commonly |usually |generally )?(?:known as|called)|whose (?:real |Christian |maiden )?name was)"
    r' (?:the |")?| (?:had become|became|was now) (?=M)'
)
_WEDS = re.compile(
    r" (?:had |was |then |at last |soon )*(?:married|wedded)(?: to)? |'s (?:marriage|wedding) (?:to|with) "
    r"| (?:had )?(?:became|become) the (?:wife|bride) of "
)
_COUPLE_WEDS = re.compile(r" (?:were|had been) (?:\w+ly )?(?:married|wed)\b")
_HER_HUSBAND = re.compile(r"""'s husband|[^A-Z.!?"]{0,80} her husband""")
_FEWEST_OF_A_WIFE = 2


def join_by_story(book: Book, people: Sequence[Draft]) -> list[Draft]:
    """Each proposal is checked between all that has been joined on either side."""
    scenes = Scenes(book, people)
    circle = {person: [person] for person in people}
    accepted = []
    for a, b, reason in (
        *_stated(book, scenes),
        *_answering(people, scenes),
        *_narrators_names(people, scenes),
        *_wives(book, people, scenes),
        *_brides(book, people, scenes),
    ):
        if circle[a] is not circle[b] and not any(_are_two(x, y, scenes) for x, y in product(circle[a], circle[b])):
            accepted.append((a, b, reason))
            joined = circle[a] + circle[b]
            circle |= dict.fromkeys(joined, joined)
    home = {person: person for person in people}
    for a, b, reason in accepted:
        lesser, greater = sorted((home[a], home[b]), key=lambda person: person.count)
        greater.absorb(lesser, reason, is_doubtful=True)
        home |= {person: greater for person in circle[a] if home[person] is lesser}
    return [person for person in people if home[person] is person]


def _are_two(a: Draft, b: Draft, scenes: Scenes) -> bool:
    fewer = min(a.count, b.count)
    return (
        _genders_differ(a, b)
        or scenes.exchanges(a, b) > fewer // 40
        or scenes.shared_utterances(a, b) > 1 + 0.08 * fewer
        or _names_differ(a, b, scenes)
    )


def _names_differ(a: Draft, b: Draft, scenes: Scenes) -> bool:
    """A woman may change her surname and her title, and anyone may have a pet name that only speakers use."""
    is_wife = [any(alias.name.has_title("married") for alias in person.aliases) for person in (a, b)]
    surnames = [{alias.surname for alias in person.aliases} - {None} for person in (a, b)]
    if all(surnames) and surnames[0].isdisjoint(surnames[1]):
        if not any(is_wife):
            return True
    elif any(
        titles_conflict(x, y) and not (x.name.has_title("kin") or y.name.has_title("kin"))
        for x, y in product(a.aliases, b.aliases)
        if x.surname and y.surname
    ):
        return True
    given = [{alias.given for alias in person.aliases} - {None} for person in (a, b)]
    is_pet_name = any(not own and len(scenes.tagged[p]) <= 1 for p, own in zip((a, b), surnames, strict=True))
    return all(given) and given[0].isdisjoint(given[1]) and not is_pet_name


def _stated(book: Book, scenes: Scenes) -> Iterator[Proposal]:
    """ "Nora Finch, now Mrs. Abbot"; "Mr. Hale, the Vicar"."""
    for (first, a), (second, b) in pairwise(scenes.uses):
        between = book.plain[first.end : second.start] if second.start - first.end < 40 else ""
        is_office = between == ", the " and not b.usual.name.words and book.plain[second.end] in ",.;"
        if _RENAMED.fullmatch(between) or (is_office and book.plain[first.start - 2 : first.start] != ", "):
            yield a, b, f"the book says: {book.text[first.start : second.end]}"


def _answering(people: Sequence[Draft], scenes: Scenes) -> Iterator[Proposal]:
    """Whoever answers to a name bears it."""
    bearers = _by_surname(people)
    for person in people:
        answers = scenes.answerers(person)
        for unfit in [other for other in answers if other and (other is person or _genders_differ(person, other))]:
            del answers[unfit]
        for other, times in answers.most_common(1):
            if other is None or times < len(scenes.addressed[person]) / 6:
                continue
            surnames = _words(person) | _words(other)
            namesakes = [p for surname in surnames for p in bearers[surname] if not _genders_differ(person, p)]
            fewest, share = _proof_needed(person, other, len(set(namesakes) - {person, other}), scenes)
            if times >= fewest and times >= share * answers.total():
                yield other, person, f"{other.usual.written} answers to {person.usual.written} {times} times"


def _narrators_names(people: Sequence[Draft], scenes: Scenes) -> Iterator[Proposal]:
    """Names to which "I" answers in the same chapters, and that the narration does not use, are one narrator's."""
    mine = []
    for person in sorted(people, key=lambda person: -person.count):
        answers = scenes.answerers(person)
        is_unnarrated = scenes.narrated[person] <= person.count / 4 and not scenes.tagged[person]
        if is_unnarrated and answers[None] >= max(4, 0.6 * answers.total()):
            mine.append(person)
    for person in mine[1:]:
        own, leads = (scenes.chapters_addressed(each) for each in (person, mine[0]))
        if len(own & leads) >= 0.5 * len(own):
            yield mine[0], person, f"the narrator answers to {mine[0].usual.written} and to {person.usual.written}"


def _proof_needed(called: Draft, answerer: Draft, namesakes: int, scenes: Scenes) -> tuple[int, float]:
    """How many answers, and what share of all answers, make the two one."""
    is_narrated = scenes.narrated[called] > called.count / 2
    if _words(called) & _words(answerer):
        is_own_person = is_narrated or len(scenes.tagged[called]) > 2
        return (10, 0.9) if namesakes and is_own_person else (4, 0.75) if namesakes else (2, 0.6)
    if len(scenes.tagged[called]) > 2 - is_narrated:
        return 10, 0.9
    has_given_name = [any(alias.given for alias in person.aliases) for person in (called, answerer)]
    return (5, 0.7) if all(has_given_name) else (3, 0.6)


def _genders_differ(a: Draft, b: Draft) -> bool:
    return {gender_of(a.aliases, shown=True), gender_of(b.aliases, shown=True)} == {"female", "male"}


def _words(person: Draft) -> set[str]:
    return {word for alias in person.aliases for word in alias.name.words}


def _by_surname(people: Sequence[Draft]) -> dict[str, list[Draft]]:
    bearers = defaultdict(list)
    for person in people:
        for surname in dict.fromkeys(alias.surname for alias in person.aliases if alias.surname):
            bearers[surname].append(person)
    return bearers


def _wives(book: Book, people: Sequence[Draft], scenes: Scenes) -> Iterator[Proposal]:
    """A Mrs. Hale and a Ruth Hale who never meet, if Ruth has a husband or the book has no other Hale."""
    for bearers in _by_surname(people).values():
        women = [person for person in bearers if person.count >= 10 and gender_of(person.aliases) == "female"]
        named = [woman for woman in women if any(alias.given for alias in woman.aliases)]
        if len(women) == 2 and len(named) == 1 and scenes.shared_utterances(*women) <= 1:
            is_never_miss = not any("miss" in alias.titles for woman in women for alias in woman.aliases)
            husbands = sum(bool(_HER_HUSBAND.match(book.plain, span.end)) for _, span in named[0].uses)
            if is_never_miss and (len(bearers) == 2 or husbands >= 2):
                a, b = women
                yield a, b, f"{a.usual.written} and {b.usual.written} share a surname, and never meet"


def _brides(book: Book, people: Sequence[Draft], scenes: Scenes) -> Iterator[Proposal]:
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
            brides = {
                bride
                for offset, bride in matches[name.surname]
                if offset < arrives and _gives_up_her_name(bride, name.surname, settles)
                if not _are_two(bride, wife, scenes)
            }
            if len(brides) == 1:
                (bride,) = brides
                yield bride, wife, f"{bride.usual.written} marries and becomes {name.written}"


def _gives_up_her_name(bride: Draft, new_surname: str | None, by: int) -> bool:
    old = [span.start for alias in bride.aliases if alias.surname for span in alias.spans]
    has_new_name = any(alias.surname == new_surname for alias in bride.aliases)
    return not has_new_name and sum(start < by for start in old) >= 0.7 * len(old)
