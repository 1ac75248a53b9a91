"""Find a character by any name that a reader might type."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from castlist.doc.people import Character
from castlist.doc.spans import Span
from castlist.errors import CastlistError


def fold(word: str) -> str:
    """The word in lower case, without accents or a full stop."""
    letters = unicodedata.normalize("NFKD", word.casefold().rstrip("."))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def name_key(written: str) -> str:
    """The name as a reader might type it: without case, accents, punctuation or "the"."""
    return " ".join(re.findall(r"\w+", fold(written))).removeprefix("the ")


class Lookup:
    def __init__(self, chapters: Sequence[Span], characters: Sequence[Character]) -> None:
        self._chapters, self._ids = chapters, {character.id for character in characters}
        self.names = [name for character in characters for name in (character.name, *character.aliases)]
        self._bearers: dict[str, list[Character]] = {}
        for character in characters:
            for key in {*map(name_key, (character.name, *character.aliases))}:
                self._bearers.setdefault(key, []).append(character)

    def find(self, name: str, offset: int = 0) -> str | None:
        """The id of the one who mostly goes by the name; in a collection, of the one in the story at the offset."""
        key = name_key(name)

        def fit(character: Character) -> tuple[bool, bool, int]:
            story = None if character.story is None else self._chapters[character.story]
            uses = sum(times for alias, times in character.aliases.items() if name_key(alias) == key)
            return story is None or story.start <= offset < story.end, name_key(character.name) == key, uses

        return max(self._bearers[key], key=fit).id if key in self._bearers else None

    def id_of(self, name: str) -> str:
        """As `find`, but an id will do too, and a name that nobody has is an error."""
        slug = name.removeprefix("@")
        if found := slug if slug in self._ids else self.find(name):
            return found
        close = get_close_matches(name, self.names, n=1)
        raise CastlistError(f"Nobody is called '{name}'." + (f" Did you mean '{close[0]}'?" if close else ""))
