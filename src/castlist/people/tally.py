"""Count the mentions into a finished cast."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from operator import attrgetter

import numpy as np

from castlist.corrections.model import BY_READER
from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.people import Cast, Character, Doubt, counted
from castlist.doc.quotes import Narration
from castlist.doc.spans import Spans


def _with_aliases(character: Character, written: Counter[str]) -> Character:
    """A name in capitals counts as its usual spelling. One that the character lacks came from a correction."""
    usual = {alias.casefold(): alias for alias in character.reasons}
    aliases: Counter[str] = Counter()
    for name, times in written.items():
        aliases[name if name in character.reasons else usual.get(name.casefold(), name)] += times
    reasons = {alias: character.reasons.get(alias, BY_READER) for alias, _ in aliases.most_common()}
    return replace(character, aliases=dict(aliases.most_common()), reasons=reasons)


def tally(
    book: Book,
    characters: Iterable[Character],
    mentions: Iterable[Mention],
    doubts: Iterable[Doubt],
    narrators: Sequence[Narration] = (),
) -> Cast:
    """A character who is left without a mention that counts is dropped."""
    characters, ordered = list(characters), sorted(mentions, key=attrgetter("start"))
    own: dict[str, list[Mention]] = defaultdict(list)
    for mention in compress(ordered, counted(ordered, characters, narrators)):
        own[mention.character].append(mention)
    chapters = Spans.over(book.chapters)
    present = [_with_counts(book, chapters, each, own[each.id]) for each in characters if each.id in own]
    return Cast(
        characters=tuple(sorted(present, key=lambda character: (-character.mentions, character.first_appearance))),
        mentions=tuple(mention for mention in ordered if mention.character in own),
        doubts=tuple(sorted((doubt for doubt in doubts if doubt.character in own), key=lambda doubt: -doubt.mentions)),
        narrators=tuple(each for each in narrators if each.character in own),
    )


def _with_counts(book: Book, chapters: Spans, character: Character, mentions: Sequence[Mention]) -> Character:
    names = Counter(book.plain[mention.start : mention.end] for mention in mentions if mention.kind == "name")
    by_chapter = np.bincount(chapters.locate([mention.start for mention in mentions]), minlength=len(chapters))
    return replace(
        _with_aliases(character, names),
        mentions=len(mentions),
        mentions_by_chapter=tuple(by_chapter.tolist()),
        first_appearance=mentions[0].start,
    )
