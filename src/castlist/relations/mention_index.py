"""The table of mentions, indexed for looking around a word."""

from bisect import bisect_left
from collections.abc import Sequence

from castlist.doc.mentions import Mention
from castlist.doc.people import Cast
from castlist.doc.quotes import Quote
from castlist.doc.spans import Spans


class MentionIndex:
    """In the order of the text."""

    def __init__(self, cast: Cast, quotes: Sequence[Quote]) -> None:
        self.quotes, self.speech = quotes, Spans.over(quotes)
        self.characters = {character.id: character for character in cast.characters}
        self.genders = {character.id: character.gender for character in cast.characters}
        self.all = cast.mentions
        self.starting = {mention.start: mention for mention in self.all}
        self.ending = {mention.end: mention for mention in self.all}
        self.starts = list(self.starting)
        self.voices: list[int] = self.speech.locate(self.starts).tolist()  # the quote that each is in, or -1

    def within(self, start: int, end: int) -> list[Mention]:
        inside = self.all[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
        return [mention for mention in inside if mention.end <= end]
