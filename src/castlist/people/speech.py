"""The speech stage: the reader finds the narrators, the speakers, and whom the pronouns stand for."""

from dataclasses import replace

import numpy as np

from castlist.corrections.model import Corrections
from castlist.doc.book import Book
from castlist.doc.people import Cast
from castlist.doc.quotes import Quote
from castlist.doc.spans import Spans
from castlist.people.narrators import chief_narrators, find_narrations, nameless_narrator
from castlist.people.overrides import Overrides
from castlist.people.pronouns import narrators_words, speakers_words, third_person
from castlist.people.reader.model import Reader
from castlist.people.reader.script import OUTSIDER, Site, write_script
from castlist.people.reader.windows import People
from castlist.people.speakers import find_quotes
from castlist.people.tally import tally


def find_speech(
    book: Book,
    cast: Cast,
    reader: Reader,
    corrections: Corrections | None = None,
    *,
    names_only: bool = False,
) -> tuple[Cast, tuple[Quote, ...]]:
    """The cast with its narrators and all its mentions, and the quotes.

    With `names_only`, as in the paper, only names are mentions, and no narrator is looked for.
    """
    corrections = corrections or Corrections()
    cast = tally(
        book, cast.characters, Overrides(book, cast.characters, corrections).mentions(cast.mentions), cast.doubts
    )
    overrides = Overrides(book, cast.characters, corrections)  # without anybody who has lost all their names
    script = write_script(book, cast, reader.vocabulary)
    narrations = overrides.narrations([] if names_only else find_narrations(book, cast, script, reader))
    narrators = chief_narrators(book, cast, narrations)
    characters = [
        replace(each, is_narrator=each.id in narrators) for each in (*cast.characters, nameless_narrator(cast))
    ]
    ids = [character.id for character in characters]
    rank: dict[str | None, int] = {None: OUTSIDER} | {who: index for index, who in enumerate(ids)}

    # The reader is told who "I" is, and the speakers that the corrections give.
    is_narrator = script["site"] == Site.NARRATOR
    stretches = Spans.over(narrations).locate(script["start"][is_narrator])
    script["person"][is_narrator] = np.array([*(rank[each.character] for each in narrations), OUTSIDER])[stretches]
    quotations = np.flatnonzero(script["site"] == Site.QUOTATION)
    for index, speaker in overrides.speakers().items():
        script["person"][quotations[index]] = rank[speaker]

    reading = reader.read(script, People.of(characters, script, reader.vocabulary))
    quotes = tuple(find_quotes(script, reading, ids, reader.vocabulary))
    if names_only:
        return cast, quotes
    mentions = [
        *cast.mentions,
        *narrators_words(script, narrations),
        *third_person(script, reading, ids, reader.vocabulary),
        *speakers_words(book, cast.spans, quotes),
    ]
    return tally(book, characters, overrides.mentions(mentions), cast.doubts, narrations), quotes
