"""Each pair's tone, chapter by chapter."""

from collections.abc import Iterable, Iterator

import numpy as np

from castlist.doc.interactions import Tone
from castlist.doc.spans import Spans
from castlist.relations.feeling import Feeling
from castlist.relations.roles import Pair
from castlist.relations.survey import Survey

_FEWEST_WORDS = 2


def find_tones(survey: Survey, pairs: Iterable[Pair]) -> Iterator[Tone]:
    """A chapter in which hardly a word of the pair's is warm or hostile has no tone."""
    chapters = Spans.over(survey.book.chapters)
    for a, b in sorted(pairs):
        feeling = Feeling(survey, a, b, chapters)
        for index in np.flatnonzero(feeling.words >= _FEWEST_WORDS).tolist():
            tone = round(float(feeling.tones[index]), 3)
            best = feeling.passage(index, index, is_warm=tone >= 0) or chapters[index]
            yield Tone(best.start, best.end, a, b, index, tone, int(feeling.words[index]))
