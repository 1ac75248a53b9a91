"""LitBank's labels, placed in the whole books from which its excerpts come."""

from collections import Counter, defaultdict

from castlist.doc.book import Book
from castlist.english.pronouns import FIRST_PERSON
from castlist.training.letters import Letters
from castlist.training.litbank import Excerpt
from castlist.training.reader.labels import NARRATOR, Label, Stretch

_OPENING = 100_000  # characters of a book, in which its excerpt lies


def litbank_stretch(excerpt: Excerpt, book: Book) -> Stretch | None:
    own, whole = Letters(excerpt.text), Letters(book.plain[:_OPENING])
    names: dict[str, Counter[str]] = defaultdict(Counter)
    labels = []
    for mention in excerpt.mentions:
        written = excerpt.text[mention.start : mention.end]
        head = excerpt.text.rfind(" ", mention.start, mention.end) + 1 or mention.start
        if not mention.is_person or (start := whole.offset_of(own.key_at(head))) is None:
            continue
        if mention.is_proper:
            names[mention.entity][written] += 1
        elif written.count(" ") < 3:  # In a longer phrase the last word is seldom the head.
            is_narrator = written.lower() in FIRST_PERSON and book.quotations.locate(start) < 0
            names[mention.entity].update([NARRATOR] * bool(is_narrator))
            labels.append((start, Label(mention.entity)))
    for offset, entity in excerpt.speakers:
        if (start := whole.offset_of(own.key_at(offset))) is not None:
            labels.append((start, Label(entity, is_quotation=True, kind="speech")))
    if not labels:
        return None
    people = {entity: [name for name, _ in written.most_common()] for entity, written in names.items()}
    starts = [start for start, _ in labels]
    return Stretch(min(starts), max(starts) + 1, people, labels, is_partial=True)
