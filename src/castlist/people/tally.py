"""Count the mentions into a finished cast."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter

import numpy as np

from castlist.corrections.model import BY_READER
from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.people import Cast, Character, Doubt
from castlist.doc.spans import Spans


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
    own: dict[str, list[Mention]] = defaultdict(list)
    for mention in ordered:
        own[mention.character].append(mention)
    chapters = Spans.over(book.chapters)
    counted = []
    for character in (character for character in characters if own[character.id]):
        names = [mention for mention in own[character.id] if mention.kind == "name"]
        # Pronouns are resolved only in part, so they would make counts unsteady; but a narrator has little else.
        starts = [mention.start for mention in (own[character.id] if character.is_narrator else names)]
        counted.append(
            replace(
                _with_aliases(character, Counter(book.plain[name.start : name.end] for name in names)),
                mentions=len(starts),
                mentions_by_chapter=tuple(np.bincount(chapters.locate(starts), minlength=len(chapters)).tolist()),
                first_appearance=own[character.id][0].start,
            )
        )
    counted.sort(key=lambda character: (-character.mentions, character.first_appearance))
    kept = sorted((doubt for doubt in doubts if own[doubt.character]), key=lambda doubt: -doubt.mentions)
    return Cast(tuple(counted), ordered, tuple(kept))
