"""A character's name in GEDCOM's pieces: titles, given names and the surname."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from castlist.doc.lookup import fold
from castlist.doc.people import Character
from castlist.english.names import parse_name
from castlist.english.words import word_set

_WORD = re.compile(r"(?:St\. )?\S+")
_LONGEST_NAME, _LONGEST_PREFIX = 100, 30  # The format allows 120 characters, and 30 for titles or particles.


@dataclass(frozen=True)
class _Pieces:
    titles: list[str]
    given: list[str]
    surname: list[str]  # with its particles
    rest: list[str]


def mens_given_names(cast: Iterable[Character]) -> set[str]:
    """Folded, as `name_lines` takes them."""
    names = (parse_name(name) for each in cast if each.gender == "male" for name in (each.name, *each.aliases))
    return {name.words[0] for name in names if name.words}


def name_lines(character: Character, surnames: Collection[str | None], men: Collection[str]) -> Iterator[str]:
    """The name that is shown, with what it lacks taken from the others.

    `surnames` and `men` are the whole cast's surnames and its men's given names.
    """
    if character.name.startswith("the "):  # "the Miller" has no pieces.
        yield f"1 NAME {_safe(character.name)}"
        return
    shown = _pieces(character.name, character.surname, surnames)
    others = [_pieces(alias, character.surname, ()) for alias in character.aliases]
    given, surname = shown.given, shown.surname
    if given and parse_name(character.name).has_title("married") and fold(given[0]) in men:
        given = []  # "Mrs. Paul Marsh" bears her husband's.
    if surname and not given:
        given = next((each.given for each in others if each.given and not each.titles), [])
    if not surname and (character.name in character.aliases or len(given) == 1):
        surname = next((each.surname for each in others if each.surname), [])
    marked = [f"/{' '.join(surname)}/"] if surname else []
    yield f"1 NAME {' '.join([*shown.titles, *given, *marked, *shown.rest]) or 'Unnamed'}"
    pieces = {
        "NPFX": ", ".join(shown.titles)[:_LONGEST_PREFIX],
        "GIVN": " ".join(given),
        "SPFX": ", ".join(surname[:-1])[:_LONGEST_PREFIX],
        "SURN": "".join(surname[-1:]),
    }
    yield from (f"2 {tag} {value}" for tag, value in pieces.items() if value)


def _safe(written: str) -> str:
    """Slashes mark the surname, so the name may have no others."""
    return " ".join(written[:_LONGEST_NAME].replace("/", " ").replace("@", "@@").split())


def _pieces(written: str, own: str | None, surnames: Collection[str | None]) -> _Pieces:
    words = _WORD.findall(_safe(written))
    count = len(parse_name(_safe(written)).titles)
    titles, words = words[:count], words[count:]
    keys = [fold(word.replace(" ", "").rstrip(",")) for word in words]
    end = max((at for at, key in enumerate(keys, 1) if key == own), default=0)
    if not end and len(words) > 1 and keys[-1] in surnames:  # such as a married name that a reader gave
        end = len(words)
    if not end:
        return _Pieces(titles, words, [], [])
    start = end - 1
    while start and words[start - 1].lower() in word_set("particles"):
        start -= 1
    return _Pieces(titles, words[:start], [word.rstrip(",") for word in words[start:end]], words[end:])
