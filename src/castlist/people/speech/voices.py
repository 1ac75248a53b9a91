"""The speech stage: it finds the quotes, and adds to the cast its narrator, pronouns and forms of address."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from castlist.corrections.model import Corrections
from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.people import Cast, Character
from castlist.doc.quotes import Quote
from castlist.doc.spans import Span, Spans
from castlist.people.cast import unique_id
from castlist.people.speech.address import find_addressees, resolve_kin_address
from castlist.people.speech.attribution import attribute
from castlist.people.speech.clues import STRANGER
from castlist.people.speech.correcting import Overrides
from castlist.people.speech.narrators import UNNAMED, Narration, find_narrations
from castlist.people.speech.pronouns import resolve_pronouns
from castlist.people.speech.referents import Referent, find_referents
from castlist.people.speech.turns import Turn, find_turns
from castlist.people.tally import tally


def find_speech(
    book: Book, cast: Cast, corrections: Corrections | None = None, *, names_only: bool = False
) -> tuple[Cast, tuple[Quote, ...]]:
    """With `names_only`, as in the paper, the cast stays as it is."""
    overrides = Overrides(book, cast.characters, corrections or Corrections())
    cast = replace(cast, mentions=tuple(overrides.mentions(cast.mentions)))
    referents = find_referents(book, cast)
    turns = find_turns(book, referents)
    characters = {character.id: character for character in cast.characters}
    found = [] if names_only else find_narrations(book, cast, referents, turns)
    narrations = _cast_narrators(overrides.narrations(found), characters)

    narrators = _narrators_words(referents, narrations)
    for turn in turns:
        turn.tag = turn.tag and narrators.get(turn.tag, turn.tag)
        turn.actors = [narrators.get(actor, actor) for actor in turn.actors]
    given = overrides.speakers(turns)
    pinned = {turn: given[quote] or STRANGER for turn in turns for quote in turn.quotes if quote in given}
    narrated = [referent for referent in referents if referent.quotation < 0]
    chosen = attribute(turns, [narrators.get(referent, referent) for referent in narrated], characters, pinned)
    speakers = [None if who == STRANGER else who for who in chosen]
    quotes = tuple(_quotes(turns, speakers, given))

    if names_only:
        return tally(book, characters.values(), cast.mentions, cast.doubts), quotes
    tags = {turn.tag.start: who for turn, who in zip(turns, speakers, strict=True) if turn.tag}
    mentions = [
        *cast.mentions,
        *(Mention(word.start, word.end, name.word, "pronoun") for word, name in narrators.items()),
        *resolve_pronouns(book, narrated, tags),
        *_speakers_words(book, referents, quotes),
        *resolve_kin_address(book, cast, turns, speakers, characters),
    ]
    return tally(book, characters.values(), overrides.mentions(mentions), cast.doubts), quotes


def _cast_narrators(narrations: Sequence[Narration], characters: dict[str, Character]) -> list[Narration]:
    """Mark the narrators among the characters, and add the one whom the book gives no name."""
    unnamed = Character(unique_id("Narrator", characters), "the narrator", None, {}, {}, None)
    named = [replace(each, narrator=unnamed.id) if each.narrator == UNNAMED else each for each in narrations]
    for each in named:
        characters[each.narrator] = replace(characters.get(each.narrator, unnamed), is_narrator=True)
    return named


def _narrators_words(referents: Sequence[Referent], narrations: Sequence[Narration]) -> dict[Referent, Referent]:
    """Each "I", "me" and "my" of the narration, as if it were the narrator's name."""
    words = [referent for referent in referents if referent.kind == "first person" and referent.quotation < 0]
    homes = Spans.over(narrations).locate([word.start for word in words]).tolist()
    return {
        word: replace(word, kind="name", word=narrations[home].narrator)
        for word, home in zip(words, homes, strict=True)
        if home >= 0
    }


def _quotes(turns: Sequence[Turn], speakers: Sequence[str | None], given: Mapping[Span, str | None]) -> Iterator[Quote]:
    for turn, speaker, addressee in zip(turns, speakers, find_addressees(turns, speakers), strict=True):
        is_tagged = turn.tag is not None and turn.tag.kind == "name" and turn.tag.word == speaker
        for quote in turn.quotes:
            if quote in given:
                yield Quote(quote.start, quote.end, given[quote], addressee, "correction")
            else:
                yield Quote(
                    quote.start, quote.end, speaker, addressee, "tag" if is_tagged else "context" if speaker else None
                )


def _speakers_words(book: Book, referents: Sequence[Referent], quotes: Sequence[Quote]) -> Iterator[Mention]:
    """ "I" in speech whose speaker is certain, unless the speech quotes somebody else."""
    words = [referent for referent in referents if referent.kind == "first person" and referent.quotation >= 0]
    sure = [q for q in quotes if q.basis != "context" and " '" not in book.plain[q.start : q.end]]
    for word, home in zip(words, Spans.over(sure).locate([word.start for word in words]).tolist(), strict=True):
        if home >= 0 and (speaker := sure[home].speaker):
            yield Mention(word.start, word.end, speaker, "pronoun")
