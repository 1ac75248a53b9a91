"""The part that a name plays in its sentence."""

import re

from castlist.doc.people import Gender
from castlist.doc.spans import Span
from castlist.english.words import any_of, word_set

_VERB = any_of("speech_verbs")
_VERB_BEFORE = re.compile(rf"""[",?!] {_VERB} (?:the |poor |old |young |little )?$""")
_VERB_AFTER = re.compile(rf" (?:\w+ly )?{_VERB}\b")
_QUOTE_BEFORE = re.compile(r"""["'] (?:[Tt]he )?$""")
_QUOTE_AFTER = re.compile(r"""[\w ]{0,30}[,:] ["']""")
_PLACE_BEFORE = re.compile(r"\b(?:in|at|near|into|[Ii]n the|[Aa]t the) $")
# The next pronoun, unless another name or the end of the sentence comes first.
_PRONOUN_AFTER = re.compile(r"[^A-Z.!?\"\n]{0,70}?\b(?:(he|his|himself)|(she|herself|her))\b")
_BEFORE_VOCATIVE = re.compile(
    r"""(?:["!?.;] ?|, |—)(?:(?:my|dear|dearest|old|little|good|sweet|oh|o|ah|now|well|why|yes|no) )*$""", re.I
)
_AFTER_VOCATIVE = re.compile(
    r"""(?:,? (?:my )?(?:dear|dearest|darling|love))?(?:[.!?;:—"]|,(?! (?:who|whom|and [A-Z])\b))"""
)
_CLAUSE_MARKS = ("\n", "(", "—", *(f"{mark} " for mark in '.!?,;:"'))
_BEFORE_SUBJECT = word_set("before_subjects") | word_set("speech_verbs")
_MODIFIERS = ("the", "poor", "old", "young", "little")
_LAST_WORDS_BACKWARDS = re.compile(r" (\w+)(?: \w+)?")
_SPEECH_HEADING_END = re.compile(r"[.:] |\.? \[")
_ELDEST_AFTER = re.compile(r"(?:,| was|, who was) (?:the|her|his|their|my) elde(?:r|st)\b")
_ELDEST_BEFORE = re.compile(r"\belde(?:r|st)(?: sister| daughter| girl)?,? $")
NEXT_WORD = re.compile(r" (\w+)")
_REACH = 28


def is_speech_tag(text: str, span: Span) -> bool:
    """Whether the name is the subject of a verb of speaking that touches a quotation."""
    if is_speech_heading(text, span):
        return True
    if _precedes(_VERB_BEFORE, text, span):
        return text[span.end] != "'"
    verb = _VERB_AFTER.match(text, span.end)
    return verb is not None and bool(_precedes(_QUOTE_BEFORE, text, span) or _QUOTE_AFTER.match(text, verb.end()))


def is_speech_heading(text: str, span: Span) -> bool:
    """As in a play: "RUTH. Come in."."""
    opens = text[span.start - 1] == "\n"  # also at offset 0, as the text ends in one
    return opens and text[span.start : span.end].isupper() and bool(_SPEECH_HEADING_END.match(text, span.end))


def is_vocative(text: str, span: Span) -> bool:
    """Whether a name inside speech is set off as one calls somebody: "Come, Ruth, sit down."."""
    return bool(_AFTER_VOCATIVE.match(text, span.end)) and _precedes(_BEFORE_VOCATIVE, text, span)


def is_subject(text: str, span: Span) -> bool:
    """Whether the words stand where the subject of a clause does."""
    if text[span.end] == "'":
        return False
    before = text[max(0, span.start - _REACH) : span.start].lower()
    while before and not before.endswith(_CLAUSE_MARKS):
        if not (last := _LAST_WORDS_BACKWARDS.match(before[::-1])):  # Searching forwards would try every place.
            return False
        if (word := last[1][::-1]) not in _MODIFIERS:
            return word in _BEFORE_SUBJECT or last[0][:0:-1] in _BEFORE_SUBJECT
        before = before[: -len(word) - 1]
    return True


def is_called_eldest(text: str, span: Span) -> bool:
    return bool(_ELDEST_AFTER.match(text, span.end)) or _precedes(_ELDEST_BEFORE, text, span)


def is_object(text: str, pronoun: Span) -> bool:
    """Whether it is "him", or the "her" of "saw her at once" and not of "her hat"."""
    word, following = text[pronoun.start : pronoun.end].lower(), NEXT_WORD.match(text, pronoun.end)
    return word == "him" or (word == "her" and (following is None or following[1] in word_set("function_words")))


def is_place(text: str, span: Span) -> bool:
    """Whether the name follows a preposition of place."""
    return _precedes(_PLACE_BEFORE, text, span) and text[span.end] != "'"


def _precedes(pattern: re.Pattern[str], text: str, span: Span) -> bool:
    return pattern.search(text, max(0, span.start - _REACH), span.start) is not None


def pronoun_after(text: str, span: Span) -> Gender | None:
    match = _PRONOUN_AFTER.match(text, span.end)
    if match is None or not is_subject(text, span):
        return None
    if match[2] and is_object(text, Span(*match.span(2))):
        return None  # "Tom saw her at once": an object is somebody else
    return "male" if match[1] else "female"
