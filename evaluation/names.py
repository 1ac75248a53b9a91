"""Names in a text, found without castlist, so that its faults cannot reach the labels."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

_SHORT_TITLES = "Mr|Mrs|Ms|Dr|St|Mme|Mlle|M"
_NAME_WORD = rf"(?:(?:{_SHORT_TITLES})\.|[A-ZÀ-Þ](?:['’][A-Z])?[a-zß-ÿA-Z]+(?:-[A-Z][a-z]+)?)"
NAME_RUN = re.compile(rf"\b{_NAME_WORD}(?: (?:(?:de|des|van|der|von) )*{_NAME_WORD})*")

_TITLES = {"mr", "mrs", "ms", "miss", "master", "sir", "lady", "lord", "dr", "aunt", "uncle", "st", "old", "young"}
_WORD_BEFORE = re.compile(r"(?P<word>\w+)(?P<stop>\.?) $")
_LOOK_BACK = 20


def fold(name: str) -> str:
    """Reduce a name to what accents, punctuation, case and a leading article do not change."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[a-z]+", plain.lower())).removeprefix("the ")


def occurrences(text: str, people: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, int]]:
    """Each place where one of a person's names is not part of a longer name: the person, and its last offset."""
    text = text.replace("’", "'")
    bearers = {name.replace("’", "'"): person for person, names in people.items() for name in names}
    bearers |= {name[0].upper() + name[1:]: person for name, person in bearers.items()}
    name_words = {word.lower() for name in bearers for word in re.findall(r"[A-Z]\w+", name) if word != "The"}
    longest_first = "|".join(map(re.escape, sorted(bearers, key=len, reverse=True)))
    for match in re.finditer(rf"(?<![\w-])(?>{longest_first})(?![\w]|-\w| [A-Z][a-z])", text):
        if not _continues_a_name(text[max(0, match.start() - _LOOK_BACK) : match.start()], name_words):
            yield bearers[match[0]], match.end() - 1


def _continues_a_name(lead_in: str, name_words: set[str]) -> bool:
    before = _WORD_BEFORE.search(lead_in)
    if not before:
        return False
    word = before["word"].lower()
    return word in _TITLES or (word in name_words and not before["stop"])
