"""The cast stage, from a book to its characters and the places where they are named."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from castlist.corrections.model import Corrections
from castlist.doc.book import Book
from castlist.doc.lookup import fold, name_key
from castlist.doc.mentions import Mention
from castlist.doc.people import Cast, Character, Doubt, Gender
from castlist.doc.spans import Spans
from castlist.english.words import word_set
from castlist.models.classifier import Classifier
from castlist.people.detection.candidates import find_candidates
from castlist.people.detection.name_cues import in_headings, read_cues
from castlist.people.detection.name_model import Person, judge_names
from castlist.people.identity.aliases import Alias, describe_aliases, gender_of
from castlist.people.identity.drafts import Draft
from castlist.people.identity.joins import join_by_story
from castlist.people.identity.merges import merge_guarded
from castlist.people.identity.overrides import correct_people, with_added_names
from castlist.people.tally import tally

_GENDERS: Mapping[str, Gender] = {"female": "female", "male": "male"}
_READ_AS_MISSING = ("nan", "null")  # by pandas, in a table
_GENERATION = re.compile(r"\b(?:([Oo]ld|elder)|[Yy]oung|younger) $")


Merger = Callable[[Book, Sequence[Alias]], list[Draft]]


def merge_names(book: Book, aliases: Sequence[Alias]) -> list[Draft]:
    """By the names' forms, and then by what the story shows."""
    return join_by_story(book, merge_guarded(book, aliases))


def find_cast(
    book: Book,
    model: Classifier,
    corrections: Corrections | None = None,
    *,
    merge: Merger = merge_names,
    by_story: bool = False,
) -> Cast:
    """With `by_story`, each chapter has a cast of its own."""
    corrections = corrections or Corrections()
    candidates, added = with_added_names(book, find_candidates(book), corrections)
    named = judge_names(book, candidates, model, certain=added)
    aliases: list[Alias] = []
    people: list[Draft] = []
    for story, own in _by_story(book, named) if by_story else [(None, named)]:
        described = describe_aliases(own, story)
        aliases += described
        people += merge(book, described)
    headed = in_headings(book, named)
    people = [person for person in correct_people(people, aliases, corrections) if _is_cast(person, headed)]
    return _assemble(book, people)


def _by_story(book: Book, named: Mapping[str, Person]) -> Iterator[tuple[int, dict[str, Person]]]:
    chapters = Spans.over(book.chapters)
    homes = {name: chapters.locate([span.start for span in person.spans]).tolist() for name, person in named.items()}
    for story in range(len(chapters)):
        own = {
            name: [span for span, home in zip(named[name].spans, homes[name], strict=True) if home == story]
            for name in named
            if story in homes[name]
        }
        yield story, {n: replace(named[n], spans=spans, cues=read_cues(book, n, spans)) for n, spans in own.items()}


def _is_cast(person: Draft, headed: Container[str]) -> bool:
    """Named more than once, or once and in a heading, and not merely alluded to."""
    takes_part = sum(alias.speech_tags + alias.addressed for alias in person.aliases)
    if person.corrected or takes_part + (person.usual.written in headed) > 1:
        return True
    is_famous = all(name_key(alias.written) in word_set("alluded_to") for alias in person.aliases)
    is_title_alone = not person.usual.name.words and not (person.usual.is_epithet and person.count >= 10)
    return len(person.uses) > 1 and not is_famous and not is_title_alone


def _assemble(book: Book, people: Sequence[Draft]) -> Cast:
    characters: dict[str, Character] = {}
    mentions: list[Mention] = []
    doubts: list[Doubt] = []
    for person in sorted(people, key=lambda person: (-len(person.uses), person.uses[0][1])):
        character = _character(person, characters)
        characters[character.id] = character
        mentions += [Mention(span.start, span.end, character.id) for _, span in person.uses]
        doubts += _doubts(book, person, character)
    return tally(book, characters.values(), mentions, doubts)


def unique_id(name: str, taken: Container[str]) -> str:
    slug = "-".join(re.findall(r"\w+", fold(name).removeprefix("the "))) or "character"
    numbered = (f"{slug}-{number}" for number in count(2))
    return slug if slug not in taken and slug not in _READ_AS_MISSING else next(e for e in numbered if e not in taken)


def _character(person: Draft, taken: Container[str]) -> Character:
    name = person.corrected.get("name") or _usual_name(person)
    counts = dict(Counter(written for written, _ in person.uses).most_common())
    by_use = sorted(person.aliases, key=lambda alias: (-len(alias.name.words[:2]), -alias.count))
    stated_gender = person.corrected.get("gender")
    return Character(
        id=unique_id(name, taken),
        name=name,
        gender=_GENDERS.get(stated_gender.lower()) if stated_gender else gender_of(person.aliases),
        aliases=counts,
        reasons={written: person.reasons[written] for written in counts},
        surname=next((alias.surname for alias in by_use if alias.surname), None),
        story=person.usual.story,
    )


def _usual_name(person: Draft) -> str:
    """The commonest alias; if that is one word, the full name that the book more than once makes of it."""
    usual = person.usual
    if usual.is_epithet:
        return f"the {usual.written}"
    if usual.titles or len(usual.name.words) != 1:
        return usual.written
    by_count = sorted(person.aliases, key=lambda alias: -alias.count)
    fuller = (a for a in by_count if a.count > 1 and len(a.name.words) == 2 and not a.titles and "." not in a.written)
    return next((alias for alias in fuller if usual.name.words[0] in alias.name.words), usual).written


def _doubts(book: Book, person: Draft, character: Character) -> Iterator[Doubt]:
    first = person.aliases[0].written
    for written, times in character.aliases.items():
        if written not in person.doubtful:
            continue
        if written == first:
            yield Doubt(written, character.id, times, person.reasons[written], person.likely)
        elif written == person.usual.written:  # What is in doubt is the rarer name that it joined.
            yield Doubt(first, character.id, character.aliases[first], f"{written}: {person.reasons[written]}")
        else:
            yield Doubt(written, character.id, times, person.reasons[written])
    for alias in person.aliases:
        before = (_GENERATION.search(book.plain, max(0, span.start - 8), span.start) for span in alias.spans)
        if alias.surname and len({bool(match[1]) for match in before if match}) == 2:
            yield Doubt(alias.written, character.id, alias.count, "called both old and young: may be two people")
