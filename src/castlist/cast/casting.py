"""The cast stage, from a book to its characters."""

import re
from collections import Counter
from collections.abc import Sequence

from castlist.book.model import Book
from castlist.cast.aliases import describe_aliases, gender_of
from castlist.cast.candidates import find_candidates
from castlist.cast.judge import judge_names
from castlist.cast.merging import Merged, merge_guarded, merge_plainly
from castlist.cast.model import Cast, Character, Mention
from castlist.cast.names import fold
from castlist.models.classifier import Classifier
from castlist.spans import Span

_FEWEST_MENTIONS = 2


def find_cast(book: Book, model: Classifier, *, guarded: bool = True) -> Cast:
    aliases = describe_aliases(judge_names(book, find_candidates(book), model))
    people = merge_guarded(book, aliases) if guarded else merge_plainly(aliases)
    uses = {person: _uses(person) for person in people}
    characters: dict[str, Character] = {}
    mentions = []
    for person in sorted(people, key=lambda person: (-len(uses[person]), uses[person][0][1])):
        if len(uses[person]) >= _FEWEST_MENTIONS:
            character = _character(person, uses[person], characters)
            characters[character.id] = character
            mentions += [Mention(span.start, span.end, character.id) for _, span in uses[person]]
    return Cast(tuple(characters.values()), tuple(sorted(mentions, key=lambda mention: mention.start)))


def _uses(person: Merged) -> list[tuple[str, Span]]:
    return [(alias.written, span) for alias in person.aliases for span in alias.spans] + person.settled


def _character(person: Merged, uses: Sequence[tuple[str, Span]], taken: dict[str, Character]) -> Character:
    name = _usual_name(person)
    slug = base = "-".join(re.findall(r"\w+", fold(name)))
    for number in range(2, len(taken) + 2):
        if slug not in taken:
            break
        slug = f"{base}-{number}"
    counts = dict(Counter(written for written, _ in uses).most_common())
    by_use = sorted(person.aliases, key=lambda alias: (-len(alias.name.words[:2]), -alias.count))
    return Character(
        id=slug,
        name=name,
        gender=gender_of(person.aliases),
        mentions=len(uses),
        aliases=counts,
        reasons={written: person.reasons[written] for written in counts},
        surname=next((alias.surname for alias in by_use if alias.surname), None),
    )


def _usual_name(person: Merged) -> str:
    """The commonest alias; if that is one word, the full name that the book more than once makes of it."""
    by_count = sorted(person.aliases, key=lambda alias: (not alias.name.words, -alias.count))
    usual = by_count[0]
    if usual.titles or len(usual.name.words) > 1:
        return usual.written
    fuller = (a for a in by_count if a.count > 1 and len(a.name.words) == 2 and not a.titles)
    return next((alias for alias in fuller if usual.name.words[0] in alias.name.words), usual).written
