"""Whether a text is English."""

import re
from collections.abc import Sequence

from castlist.english.words import word_set
from castlist.errors import CastlistError
from castlist.ingest.typography import LETTER

_WORD = re.compile(rf"{LETTER}{{1,20}}")
_SAMPLES, _SAMPLE_LENGTH = 200, 400
_LEEWAY = 60  # words; a few terse lines prove nothing
# Function words make up about half of English prose, and about a tenth of French, German or Dutch.
_LEAST_SHARE = 0.22


def check_english(paragraphs: Sequence[str]) -> None:
    """Samples come from the whole book, so that passages in other languages do no harm."""
    text = " ".join(paragraphs)
    step = max(_SAMPLE_LENGTH, len(text) // _SAMPLES)
    sample = " ".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
    words = _WORD.findall(sample.lower())
    english = sum(word in word_set("function_words") for word in words)
    if sum(map(str.isascii, words)) <= len(words) / 2 or english < _LEAST_SHARE * (len(words) - _LEEWAY):
        raise CastlistError("it is not in English, the only language that castlist reads. Use an English translation.")
