"""Who "I" is in each stretch of a book."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from castlist.doc.book import Book
from castlist.doc.people import Cast, Character
from castlist.doc.quotes import Narration
from castlist.doc.spans import Spans
from castlist.people.cast import unique_id
from castlist.people.reader.blocks import NAMELESS, make_blocks
from castlist.people.reader.model import Reader
from castlist.people.reader.script import OUTSIDER, Script, Site

_LIKELY = 0.5
_LEAST_TOLD = 0.05  # of a book, by one who is called its narrator
# The share of a book's words that a nameless narrator's "I" must be. Fewer are asides, or somebody's letter.
_LEAST_NAMELESS = 0.005


def nameless_narrator(cast: Cast) -> Character:
    """The entry for a narrator whom the book gives no name."""
    taken = {character.id for character in cast.characters}
    return Character(unique_id("Narrator", taken), "the narrator", None, {}, {}, None)


def find_narrations(book: Book, cast: Cast, script: Script, reader: Reader) -> list[Narration]:
    """Each book of a series, and each story of a collection, is read by itself."""
    is_collection = any(character.story is not None for character in cast.characters)
    starts = Spans.over(book.chapters if is_collection else book.instalments).starts
    cuts = [0, *np.searchsorted(script["start"], starts[1:]).tolist(), len(script)]
    ids = dict(enumerate(character.id for character in cast.characters)) | {NAMELESS: nameless_narrator(cast).id}
    return [
        Narration(start, end, ids[person], round(confidence, 3))
        for first, last in pairwise(cuts)
        for start, end, person, confidence in _stretches(script[first:last], reader)
    ]


def chief_narrators(book: Book, cast: Cast, narrations: Sequence[Narration]) -> set[str]:
    """Without those of the cast who only write a letter or two."""
    told: Counter[str] = Counter()
    for each in narrations:
        told[each.character] += each.end - each.start
    wholes = {
        each.id: book.instalments if each.story is None else [book.chapters[each.story]] for each in cast.characters
    }
    shortest = {who: min(part.end - part.start for part in wholes[who]) for who in told.keys() & wholes.keys()}
    return {who for who, length in told.items() if length >= _LEAST_TOLD * shortest.get(who, 0)}


def _stretches(script: Script, reader: Reader) -> Iterator[tuple[int, int, int, float]]:
    """Runs of blocks with one narrator. A block without "I" neither starts nor ends one."""
    is_first_person = script["site"] == Site.NARRATOR
    if not is_first_person.any():
        return
    blocks = make_blocks(script, reader.vocabulary)
    probabilities = reader.narrators(blocks)
    confidences = probabilities.max(axis=1)
    people = np.where(confidences >= _LIKELY, blocks.people[probabilities.argmax(axis=1)], OUTSIDER)
    words = np.add.reduceat(is_first_person, blocks.firsts, dtype=np.int64)
    if words[people == NAMELESS].sum() < _LEAST_NAMELESS * len(script):
        people[people == NAMELESS] = OUTSIDER
    starts, ends = script["start"][blocks.firsts], np.maximum.reduceat(script["end"], blocks.firsts)
    for person, run in groupby(np.flatnonzero(words).tolist(), key=people.tolist().__getitem__):
        own = list(run)
        if person != OUTSIDER:
            confidence = np.average(confidences[own], weights=words[own])
            yield int(starts[own[0]]), int(ends[own[-1]]), person, float(confidence)
