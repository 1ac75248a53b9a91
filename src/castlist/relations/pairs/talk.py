"""How much each pair has to do with each other, and in what words."""

import numpy as np

from castlist.relations.pair_sentences import ABOUT, TO, TOLD, TOPICS
from castlist.relations.pairs.table import ENDING, Rows, Table, swapped
from castlist.relations.survey import Survey

_PRIOR_WORDS = 150  # of the book's usual make-up, added to each pair's so that a few words prove little
_LAST_PAGES = 0.98


class Talk:
    def __init__(self, survey: Survey, rows: Rows) -> None:
        self._company, self._rows = survey.company, rows
        company = survey.company
        counts = np.column_stack([np.ones(len(company.lengths)), company.lengths, company.topics]).astype(np.float32)
        # Both hold sentences, words, and then the words of each topic.
        self._own = np.zeros((len(rows.rank), counts.shape[1]), dtype=np.float32)
        self._shared = np.zeros((len(rows), 3, counts.shape[1]), dtype=np.float32)
        for who, index in rows.rank.items():
            self._own[index] = counts[company.own.get(who, [])].sum(axis=0)
        for row, pair in enumerate(rows.directed):
            for channel in (TO, ABOUT, TOLD):
                if sentences := company.sentences(*pair, channel):
                    self._shared[row, channel] = counts[sentences].sum(axis=0)
        self._both = (self._shared + swapped(self._shared)).sum(axis=1)
        self.sentences, self.contact = self._own[:, :1], self._both[:, :1]  # of each character, and of each row

    def of_characters(self) -> Table:
        return self._emphasis(self._own)

    def of_rows(self) -> Table:
        rows = self._rows
        return np.hstack(
            [
                np.log1p(self._shared[..., 0]) / 3,
                np.sqrt(self.contact / (self.sentences[rows.a] + self.contact + 10)),
                self._emphasis(self._shared).reshape(len(rows), 3 * len(TOPICS)),
                self._emphasis(self._both),
                2 * rows.share(self._courtship(), 8),
            ]
        )

    def _emphasis(self, counts: Table) -> Table:
        """How much more than usual the words are of each topic, as a logarithm."""
        usual, words = self._company.usual, counts[..., 1:2]
        ratios: Table = np.log((counts[..., 2:] + _PRIOR_WORDS * usual + 0.5) / ((words + _PRIOR_WORDS) * usual + 0.5))
        return ratios

    def _courtship(self) -> Table:
        """Sentences and words of love, in all and at the end: who is left with whom."""
        love, amounts = self._company.topics[:, TOPICS.index("love")], []
        for pair in self._rows.pairs:
            own = np.array(self._company.together(*pair), dtype=np.int64)
            late = own[own > ENDING * len(love)]
            amounts.append(
                (len(own), love[own].sum(), len(late), love[late].sum(), sum(late > _LAST_PAGES * len(love)))
            )
        return np.array(amounts, dtype=np.float32).reshape(-1, 5).repeat(2, axis=0)
