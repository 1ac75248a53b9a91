"""Names that belong to whoever answers to them."""

from collections.abc import Iterator, Sequence

from castlist.people.identity.drafts import Draft
from castlist.people.identity.proposals import Proposal, by_surname, genders_differ, words_of
from castlist.people.identity.scenes import Scenes


def answering(people: Sequence[Draft], scenes: Scenes) -> Iterator[Proposal]:
    """Whoever answers to a name bears it."""
    bearers = by_surname(people)
    for person in people:
        answers = scenes.answerers(person)
        for unfit in [other for other in answers if other and (other is person or genders_differ(person, other))]:
            del answers[unfit]
        for other, times in answers.most_common(1):
            if other is None or times < len(scenes.addressed[person]) / 6:
                continue
            surnames = words_of(person) | words_of(other)
            namesakes = [p for surname in surnames for p in bearers[surname] if not genders_differ(person, p)]
            fewest, share = _proof_needed(person, other, len(set(namesakes) - {person, other}), scenes)
            if times >= fewest and times >= share * answers.total():
                yield other, person, f"{other.usual.written} answers to {person.usual.written} {times} times"


def narrators_names(people: Sequence[Draft], scenes: Scenes) -> Iterator[Proposal]:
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
    if words_of(called) & words_of(answerer):
        is_own_person = is_narrated or len(scenes.tagged[called]) > 2
        return (10, 0.9) if namesakes and is_own_person else (4, 0.75) if namesakes else (2, 0.6)
    if len(scenes.tagged[called]) > 2 - is_narrated:
        return 10, 0.9
    has_given_name = [any(alias.given for alias in person.aliases) for person in (called, answerer)]
    return (5, 0.7) if all(has_given_name) else (3, 0.6)
