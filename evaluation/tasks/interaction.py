"""Whether a pair's strength rises and falls with the lines that they exchange in PDNC."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator

from evaluation.corpus import Corpus
from evaluation.measures import mean, spearman
from evaluation.pdnc import PdncBook
from evaluation.scorecard import Scorecard

_MAIN_PEOPLE = 8
_FEWEST_LINES = 30
_LONGEST_MEAN_CHAPTER = 100_000  # A few huge chapters would be too easy to rank.


def score(corpus: Corpus) -> Scorecard:
    correlations = [correlation for book in corpus.pdnc for correlation in _correlations(book)]
    return Scorecard({"interaction_rho": mean(correlations), "interaction_n": len(correlations)})


def _correlations(book: PdncBook) -> Iterator[float]:
    chapters = range(len(book.result.tables["chapters"]))
    if len(book.text) > _LONGEST_MEAN_CHAPTER * len(chapters):
        chapters = range(0)
    strengths = book.result.by_pair_and_chapter("interactions", "strength")
    lines: dict[frozenset[str], Counter[int | None]] = defaultdict(Counter)
    for quote in book.quotes:
        for addressee in quote.addressees:
            lines[frozenset((quote.speaker, addressee))][book.result.index_at("chapters", quote.offset)] += 1
    for pair in itertools.combinations(book.people[:_MAIN_PEOPLE], 2):
        exchanged = lines[frozenset(pair)]
        if exchanged.total() >= _FEWEST_LINES:
            entries = frozenset(map(book.matching.entry, pair))
            found = [strengths.get((entries, chapter), 0.0) for chapter in chapters]
            yield spearman(found, [exchanged[chapter] for chapter in chapters])
