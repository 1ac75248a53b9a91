"""Whether a book has the right number of chapters."""

from evaluation.corpus import Corpus
from evaluation.measures import mean
from evaluation.scorecard import Scorecard


def books(corpus: Corpus) -> list[str]:
    return [row["file"] for row in corpus.rows("chapters.tsv")]


def score(corpus: Corpus) -> Scorecard:
    hits, misses = [], []
    for row in corpus.rows("chapters.tsv"):
        found = len(corpus.result(row["file"]).tables["chapters"])
        is_right = found > 0 and abs(found - int(row["chapters"])) <= int(row["tolerance"])
        hits.append(is_right)
        if not is_right:
            misses.append(f"{row['file']}: {found} chapters, not {row['chapters']}")
    return Scorecard({"chapters_right": mean(hits), "chapters_n": len(hits)}, misses)
