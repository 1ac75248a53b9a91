"""The family ties and the genders of the main characters."""

import itertools
from collections import Counter

from evaluation.corpus import Corpus, novel
from evaluation.files import Record, Row
from evaluation.measures import mean, ratio
from evaluation.results import Result
from evaluation.scorecard import Scorecard
from evaluation.ties import SYMMETRIC, UNCLEAR


def books(corpus: Corpus) -> list[str]:
    return [novel(row["book"]) for row in corpus.rows("people.tsv")]


def score(corpus: Corpus) -> Scorecard:
    ties = {(row["book"], frozenset((row["a"], row["b"]))): row for row in corpus.rows("family.tsv")}
    counts: Counter[str] = Counter()
    genders, misses = [], []
    for book, rows in itertools.groupby(corpus.rows("people.tsv"), lambda row: row["book"]):
        result = corpus.result(novel(book))
        people = {row["name"]: row["gender"] for row in rows}
        for name, gender in people.items():
            genders.append(result.character(result.entry_called(name)).get("gender") == gender)
        for a, b in itertools.combinations(people, 2):
            tie = ties.get((book, frozenset((a, b))), {})
            if tie.get("type") == UNCLEAR:
                continue
            found = result.relation(result.entry_called(a), result.entry_called(b))
            is_true, is_claimed = bool(tie), found.get("category") == "family"
            is_exact = is_true and is_claimed and _agree(tie, found, result)
            counts.update(true=is_true, claimed=is_claimed, both=is_true and is_claimed, exact=is_exact)
            if (is_true or is_claimed) and not is_exact:
                misses.append(f"{book}: {a} / {b}: {found.get('type')}, not {tie.get('type')}")
    true_and_claimed = counts["true"] + counts["claimed"]
    figures = {
        "family_precision": ratio(counts["both"], counts["claimed"]),
        "family_recall": ratio(counts["both"], counts["true"]),
        "family_f1": ratio(2 * counts["both"], true_and_claimed),
        "kinship_f1": ratio(2 * counts["exact"], true_and_claimed),
        "family_n": counts["true"],
        "gender_accuracy": mean(genders),
    }
    return Scorecard(figures, misses)


def _agree(tie: Row, found: Record, result: Result) -> bool:
    """In kind and in direction."""
    if found["type"] != tie["type"]:
        return False
    return tie["type"] in SYMMETRIC or found["a"] == result.entry_called(tie["a"])
