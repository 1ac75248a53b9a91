"""The mentions that are not names: pronouns, and nouns such as "Mother" and "the doctor"."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.quotes import Narration, Quote
from castlist.doc.spans import Spans
from castlist.english.pronouns import FIRST_PERSON, FORMS, SECOND_PERSON
from castlist.people.reader.model import Reading
from castlist.people.reader.script import UNKNOWN, Script, Site
from castlist.people.reader.vocabulary import Vocabulary

LEAST_MENTION = 0.5  # probability; below it a word means nobody who is known
_LEAST_THEY = 0.8  # Training made singular they far commoner than it is, so a doubtful one is nearly always plural.
_INNER_QUOTATION = re.compile(r"""(?<=[\s"(—])'[A-Z][^\n]*?(?:[.,;!?—]'|(?=")|$)""", re.M)


def third_person(script: Script, reading: Reading, ids: Sequence[str], vocabulary: Vocabulary) -> Iterator[Mention]:
    rows = script[script["site"] > 0]
    people = reading.people[np.arange(len(rows)), reading.meant.argmax(axis=1)]
    confidences = reading.meant.max(axis=1).astype(np.float64).round(3)
    is_found = np.isin(rows["site"], (Site.PRONOUN, Site.NOUN)) & (rows["person"] == UNKNOWN) & (people >= 0)
    is_found &= confidences >= np.where(vocabulary.among(FORMS["they"])[rows["word"]], _LEAST_THEY, LEAST_MENTION)
    found = rows[is_found][["start", "end", "site"]].tolist(), people[is_found].tolist(), confidences[is_found].tolist()
    for (start, end, site), who, confidence in zip(*found, strict=True):
        yield Mention(start, end, ids[who], "pronoun" if site == Site.PRONOUN else "role", confidence)


def narrators_words(script: Script, narrations: Sequence[Narration]) -> Iterator[Mention]:
    """Each "I", "me" and "my" outside speech."""
    rows = script[script["site"] == Site.NARRATOR]
    stretches = Spans.over(narrations).locate(rows["start"]).tolist()
    for (start, end), index in zip(rows[["start", "end"]].tolist(), stretches, strict=True):
        if index >= 0:
            yield Mention(start, end, narrations[index].character, "pronoun", narrations[index].confidence)


def speakers_words(book: Book, names: Spans, quotes: Sequence[Quote]) -> Iterator[Mention]:
    """In speech, "I" is the speaker and "you" the one who alone is addressed, unless others' words are quoted."""
    tokens, inner = book.tokens, Spans.of(match.span() for match in _INNER_QUOTATION.finditer(book.plain))
    is_pronoun = tokens.among(FIRST_PERSON | SECOND_PERSON)
    voices = Spans.over(quotes).locate(tokens.starts[is_pronoun])
    is_own = (voices >= 0) & (inner.locate(tokens.starts[is_pronoun]) < 0)
    is_own &= names.locate(tokens.starts[is_pronoun]) < 0
    is_pronoun[is_pronoun] = is_own
    hearers = [_sole_addressee(quote) for quote in quotes]
    for (start, end, word), index in zip(tokens.rows(is_pronoun), voices[is_own].tolist(), strict=True):
        who, confidence = hearers[index] if word in SECOND_PERSON else (quotes[index].speaker, quotes[index].confidence)
        if who and confidence and confidence >= LEAST_MENTION:
            yield Mention(start, end, who, "pronoun", confidence)


def _sole_addressee(quote: Quote) -> tuple[str | None, float | None]:
    first, second = [*quote.addressees.values(), 0.0, 0.0][:2]
    return quote.addressee, round(min(first, 1 - second), 2)
