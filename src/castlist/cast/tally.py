"""Count the mentions into a finished cast."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter

import numpy as np

from castlist.book.model import Book
from castlist.cast.model import Cast, Character, Doubt, Mention
from castlist.corrections.model import BY_READER
from castlist.spans import Spans


def _with_aliases(character: Character, written: Counter[str]) -> Character:
    """A name in capitals counts as its usual spelling. One that the character lacks came from a correction."""
    usual = {alias.casefold(): alias for alias in character.reasons}
    aliases: Counter[str] = Counter()
    for name, times in written.items():
        aliases[name if name in character.reasons else usual.get(name.casefold(), name)] += times
    reasons = {alias: character.reasons.get(alias, BY_READER) for alias, _ in aliases.most_common()}
    return replace(character, aliases=dict(aliases.most_common()), reasons=reasons)


def tally(book: Book, characters: Iterable[Character], mentions: Iterable[Mention], doubts: Iterable[Doubt]) -> Cast:
    """A character who is left without a mention is dropped."""
    ordered = tuple(sorted(mentions, key=attrgetter("start")))
    starts, names = defaultdict(list), defaultdict[str, Counter[str]](Counter)
    for mention in ordered:
        starts[mention.character].append(mention.start)
        if mention.kind == "name":
            names[mention.character][book.plain[mention.start : mention.end]] += 1
    chapters = Spans.over(book.chapters)
    counted = [
        replace(
            _with_aliases(character, names[character.id]),
            mentions=len(own),
            mentions_by_chapter=tuple(np.bincount(chapters.locate(own), minlength=len(chapters)).tolist()),
            first_appearance=own[0],
        )
        for character in characters
        if (own := starts[character.id])
    ]
    counted.sort(key=lambda character: (-character.mentions, character.first_appearance))
    kept = sorted((doubt for doubt in doubts if starts[doubt.character]), key=lambda doubt: -doubt.mentions)
    return Cast(tuple(counted), ordered, tuple(kept))
