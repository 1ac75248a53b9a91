"""What the words around a name say about its bearer."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from castlist.book.model import Book
from castlist.cast.model import Gender
from castlist.cast.names import parse_name
from castlist.spans import Span
from castlist.words import any_of, word_set

_VERB = any_of("speech_verbs")
_VERB_BEFORE = re.compile(rf"""["'] {_VERB} (?:the |poor |old |young |little )?$""")
_VERB_AFTER = re.compile(rf" (?:\w+ly )?{_VERB}\b")
_QUOTE_BEFORE = re.compile(r"""["'] (?:[Tt]he )?$""")
_QUOTE_AFTER = re.compile(r"""[\w ]{0,30}[,:] ["']""")
_PLACE_BEFORE = re.compile(r"\b(?:in|at|near|into|[Ii]n the|[Aa]t the) $")
# The next pronoun, unless another name or the end of the sentence comes first.
_PRONOUN_AFTER = re.compile(r"[^A-Z.!?\"\n]{0,70}?\b(?:(he|his|himself)|(she|herself|her)(?: (\w+))?)\b")
_REACH = 28


@dataclass(frozen=True)
class Cues:
    mentions: int
    speech_tags: int
    as_place: int
    pronouns: Counter[Gender]
    has_personal_title: bool

    @property
    def is_person(self) -> bool | None:
        """The answer, where the cues leave no doubt."""
        if self.has_personal_title or self.speech_tags >= max(2, self.mentions / 50):
            return True
        if self.as_place >= max(3, 0.3 * self.mentions) and not self.speech_tags:
            return False
        return None


def read_cues(book: Book, name: str, spans: Sequence[Span]) -> Cues:
    text, parsed = book.plain, parse_name(name)
    return Cues(
        mentions=len(spans),
        speech_tags=sum(is_speech_tag(text, span) for span in spans),
        as_place=sum(_precedes(_PLACE_BEFORE, text, span) and text[span.end] != "'" for span in spans),
        pronouns=Counter(gender for span in spans if (gender := _pronoun_after(text, span))),
        has_personal_title=bool(parsed.words) and parsed.has_title("plain", "married", "single"),
    )


def is_speech_tag(text: str, span: Span) -> bool:
    """Whether the name is the subject of a verb of speaking that touches a quotation."""
    if _precedes(_VERB_BEFORE, text, span):
        return text[span.end] != "'"
    verb = _VERB_AFTER.match(text, span.end)
    return verb is not None and bool(_precedes(_QUOTE_BEFORE, text, span) or _QUOTE_AFTER.match(text, verb.end()))


def _precedes(pattern: re.Pattern[str], text: str, span: Span) -> bool:
    return pattern.search(text, max(0, span.start - _REACH), span.start) is not None


def _pronoun_after(text: str, span: Span) -> Gender | None:
    match = _PRONOUN_AFTER.match(text, span.end)
    if match is None or text[span.end] == "'":
        return None
    if match[2] == "her" and (match[3] or "to") in word_set("function_words"):
        return None  # "Tom saw her at once": an object is somebody else
    return "male" if match[1] else "female"
