"""Speech tags that name their speaker. They show where the book itself says who speaks, and so teach the reader."""

import numpy as np

from castlist.doc.spans import Integers
from castlist.english.verbs import present_tense
from castlist.english.words import word_set
from castlist.people.reader.script import Script, Site, shifted
from castlist.people.reader.vocabulary import Sign, Vocabulary


def speech_verbs(vocabulary: Vocabulary) -> np.ndarray:
    """For each word's number, whether it is a verb of speaking."""
    verbs = word_set("speech_verbs")
    return vocabulary.among({*verbs, *(form for verb in verbs for form in present_tense(verb))})


def find_tags(script: Script, vocabulary: Vocabulary) -> tuple[Integers, Integers]:
    """The rows of the tagged quotations, and of the name or the narrator's "I" that tags each."""
    words = script["word"]
    is_verb, is_close = speech_verbs(vocabulary)[words], words == Sign.CLOSE
    is_speaker = np.isin(script["site"], (Site.NAME, Site.NARRATOR)) & ~script["is_spoken"]
    is_speaker &= ~vocabulary.among({"me", "my"})[words] & ~shifted(vocabulary.among({"s", "and"})[words], 1)
    follows = (shifted(is_close, -2) & shifted(is_verb, -1)) | (shifted(is_close, -1) & shifted(is_verb, 1))
    leads = shifted(is_verb, 1) & shifted(vocabulary.among(",:")[words], 2) & shifted(words == Sign.OPEN, 3)
    leads |= shifted(words == Sign.OPEN_UNMARKED, 2)
    quotations = np.flatnonzero(script["site"] == Site.QUOTATION)
    tags = np.flatnonzero(is_speaker & (follows | leads))
    tagged = np.searchsorted(quotations, tags) - follows[tags]
    return quotations[tagged[tagged >= 0]], tags[tagged >= 0]
