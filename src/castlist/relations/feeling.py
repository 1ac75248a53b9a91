"""A pair's tone in each part of the book, from the warm and the hostile words of their sentences."""

import numpy as np

from castlist.change_points import Series
from castlist.doc.spans import Span, Spans
from castlist.relations.pair_sentences import TOPICS
from castlist.relations.survey import Survey

_COLUMNS = [TOPICS.index("warm"), TOPICS.index("hostile")]
_PRIOR_WORDS = 4  # of the book's usual mix, so that one word does not make a tone


class Feeling:
    def __init__(self, survey: Survey, a: str, b: str, parts: Spans) -> None:
        company, self._sentences = survey.company, survey.book.sentences
        self._shared = np.array(company.together(a, b), dtype=np.int64)
        self._homes = parts.locate(self._sentences.starts[self._shared])
        self._counts, self._lengths = company.topics[self._shared][:, _COLUMNS], company.lengths[self._shared]
        warm, hostile = (np.bincount(self._homes, column, len(parts)) for column in self._counts.T)
        usual = (company.usual[_COLUMNS] + 1e-6) / (company.usual[_COLUMNS] + 1e-6).sum()
        self.words: Series = (warm + hostile).astype(np.float64)
        self.tones: Series = np.tanh(np.log((warm / usual[0] + _PRIOR_WORDS) / (hostile / usual[1] + _PRIOR_WORDS)) / 2)

    @property
    def weights(self) -> Series:
        """One long scene is one scene: its words do not count as so many witnesses."""
        return np.sqrt(self.words)

    def passage(self, first: int, last: int, *, is_warm: bool) -> Span | None:
        """In these parts, the sentence that leans most that way."""
        inside = np.flatnonzero((self._homes >= first) & (self._homes <= last))
        leaning = self._counts[inside] @ ([1, -1] if is_warm else [-1, 1]) / np.sqrt(self._lengths[inside] + 20)
        return self._sentences[self._shared[inside[leaning.argmax()]]] if len(inside) else None
