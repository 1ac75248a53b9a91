"""Whether each of PDNC's characters has one entry, and the leading entries are people."""

from evaluation.corpus import Corpus
from evaluation.measures import mean
from evaluation.scorecard import Scorecard

_LEADS = 10


def score(corpus: Corpus) -> Scorecard:
    clean, misses = [], []
    known: list[bool] = []
    for book in corpus.pdnc:
        known += [book.matching.is_somebody(row["id"]) for row in book.result.tables["characters"][:_LEADS]]
        for person in book.people:
            is_clean = book.matching.is_clean(person)
            clean.append(is_clean)
            if not is_clean:
                misses.append(f"{book.name}: {book.matching.describe(person)}")
    return Scorecard({"cast_clean": mean(clean), "cast_n": len(clean), "leads_known": mean(known)}, misses)
