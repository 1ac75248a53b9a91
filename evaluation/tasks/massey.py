"""The category and the tone of the pairs that Massey, Xia, Bamman and Smith had labelled."""

from collections import defaultdict
from dataclasses import dataclass

from evaluation.corpus import Corpus, novel
from evaluation.files import Row, read_rows
from evaluation.measures import auc, mean
from evaluation.scorecard import Scorecard

_CATEGORIES = {"familial": "family", "social": "social", "professional": "professional"}


@dataclass(frozen=True)
class _Pair:
    a: str  # as the text spells it
    b: str
    labels: Row


def _pairs_by_book(corpus: Corpus) -> dict[str, list[_Pair]]:
    names = {(row["title"], row["label_name"]): row for row in corpus.rows("massey_names.tsv") if row["text_name"]}
    pairs = defaultdict(list)
    for row in read_rows(corpus.data / "gold/massey.tsv"):
        a, b = (names.get((row["title"], row[column])) for column in ("character_1", "character_2"))
        if a and b and a is not b and row["coarse_category"] in _CATEGORIES:
            pairs[novel(a["book"])].append(_Pair(a["text_name"], b["text_name"], row))
    return pairs


def books(corpus: Corpus) -> list[str]:
    return list(_pairs_by_book(corpus))


def score(corpus: Corpus) -> Scorecard:
    hits, misses = [], []
    tones = defaultdict(list)
    for book, pairs in _pairs_by_book(corpus).items():
        result = corpus.result(book)
        for pair in pairs:
            found = result.relation(result.entry_called(pair.a), result.entry_called(pair.b))
            may_marry = pair.labels["fine_category"] == "lovers" or pair.labels["change"] == "yes"
            has_category = found.get("category") == _CATEGORIES[pair.labels["coarse_category"]]
            is_right = has_category or (may_marry and found.get("type") == "spouse")
            hits.append(is_right)
            if not is_right:
                misses.append(f"{book}: {pair.a} / {pair.b}: {found.get('type')}, not {pair.labels['fine_category']}")
            tones[pair.labels["affinity"]].append(found.get("tone") or 0.0)
    tone_auc = auc(tones["positive"], tones["negative"])
    return Scorecard({"category_accuracy": mean(hits), "tone_auc": tone_auc, "massey_n": len(hits)}, misses)
