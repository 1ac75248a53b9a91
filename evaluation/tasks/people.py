"""People, places, ties and moments, in the books that are labelled place by place."""

import itertools
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from evaluation.calibration import judge
from evaluation.corpus import Corpus
from evaluation.files import read_label_set
from evaluation.labelled_book import PLACES, LabelledBook
from evaluation.measures import f1
from evaluation.scorecard import Scorecard
from evaluation.tally import Tally
from evaluation.ties import COUPLE, FAMILY, SYMMETRIC, UNCLEAR

_LEADS = 5
_SHOWN_TIE = 0.5
_SURE_TIE = 0.85
_MOST_TIES = 30  # so that one great family cannot outweigh the other books


@dataclass(frozen=True)
class LabelSet:
    path: str  # under the folder of labels
    shows_misses: bool

    def books(self, corpus: Corpus) -> list[str]:
        return [labels["book"] for labels in read_label_set(corpus.labels / self.path)]

    def score(self, corpus: Corpus) -> Scorecard:
        tally = Tally()
        for labels in read_label_set(corpus.labels / self.path):
            book = LabelledBook(labels, corpus.result(labels["book"]))
            tally.book = Path(labels["book"]).stem
            for score_part in (_score_people, _score_places, _score_ties, _score_events, _score_arcs):
                score_part(book, tally)
        figures = tally.figures()
        for measure in ("kin", "couple", "death"):
            precision = figures.setdefault(f"{measure}_precision", 0.0)
            recall = figures.setdefault(f"{measure}_recall", 0.0)
            figures[f"{measure}_f1"] = f1(precision, recall)
        card = Scorecard(dict(sorted(figures.items())), tally.misses if self.shows_misses else [])
        for measure in ("speakers", "pronouns"):
            card.calibrate(measure, tally.answers[measure])
        return card


DEV = LabelSet("dev", shows_misses=True)
CHECK = LabelSet("check.zip", shows_misses=False)


def _score_people(book: LabelledBook, tally: Tally) -> None:
    matching = book.matching
    for person, row in book.people.items():
        tally.add("people_clean", matching.is_clean(person), matching.describe(person))
        if row["dies"] != UNCLEAR:
            is_claimed = bool(book.result.character(matching.entry(person)).get("death"))
            miss = f"{person} dies: {row['dies']}"
            tally.claim("death", is_true=row["dies"] == "yes", is_claimed=is_claimed, miss=miss)
    leads = sorted(book.people, key=lambda person: -matching.times_named[person])[:_LEADS]
    tally.add("leads_clean", all(map(matching.is_clean, leads)))


def _score_places(book: LabelledBook, tally: Tally) -> None:
    for measure, (table, column) in PLACES.items():
        for key, person in book.labels.get(measure, {}).items():
            row = book.result.row_at(table, book.result.letters.offset_of(key))
            answer = judge(row.get(column), book.matching.entry(person), row.get("confidence"))
            tally.answers[measure].append(answer)
            tally.add(measure, answer.is_right, f"{key}: {answer.entry}, not {person}")
            if answer.entry is not None:
                tally.add(f"{measure}_precision", answer.is_right)


def _score_ties(book: LabelledBook, tally: Tally) -> None:
    bearers: dict[frozenset[str], list[tuple[str, str | None]]] = defaultdict(list)
    for a, kind, b in book.labels["ties"]:
        bearers[frozenset((a, b))].append((kind, book.matching.entry(a)))
    family_ties = sum(kind in FAMILY for _, kind, _ in book.labels["ties"])
    weight = _MOST_TIES / max(_MOST_TIES, family_ties)
    for a, b in itertools.combinations(book.people, 2):
        ties = bearers[frozenset((a, b))]
        kinds = {kind for kind, _ in ties}
        if UNCLEAR in kinds:
            continue
        row = book.result.relation(book.matching.entry(a), book.matching.entry(b))
        miss = f"{a} / {b}: {row.get('type')} {row.get('confidence')} {row.get('basis')}, not {sorted(kinds)}"

        is_kin = bool(kinds & FAMILY)
        is_claimed = row.get("type") in FAMILY and row["confidence"] >= _SHOWN_TIE
        is_exact = is_claimed and any(
            kind == row["type"] and (kind in SYMMETRIC or bearer == row["a"]) for kind, bearer in ties
        )
        tally.claim("kin", is_true=is_kin, is_claimed=is_claimed, is_exact=is_exact, miss=miss, weight=weight)
        if is_claimed and row["confidence"] >= _SURE_TIE:
            tally.add("sure_kin_precision", is_exact, weight=weight)

        shown = {tie["type"] for tie in row.get("history", ()) if tie["confidence"] >= _SHOWN_TIE}
        tally.claim("couple", is_true=bool(kinds & COUPLE), is_claimed=bool(shown & COUPLE), miss=miss)


def _moments(book: LabelledBook, *kinds: str) -> list[tuple[str, list[str], int | None]]:
    """The moments of these kinds, each with its people and its chapter."""
    return [
        (kind, people, book.result.index_at("chapters", book.result.letters.offset_of(key)))
        for key, (kind, *people) in book.labels.get("moments", {}).items()
        if kind in kinds
    ]


def _score_events(book: LabelledBook, tally: Tally) -> None:
    for kind, people, chapter in _moments(book, "death", "wedding"):
        entries = [book.matching.entry(person) for person in people]
        if kind == "death":
            death = book.result.character(entries[0]).get("death")
            found = death["chapter"] if death else None
        else:
            history = book.result.relation(*entries).get("history", ())
            marriages = [tie for tie in history if tie["type"] == "spouse" and tie["confidence"] >= _SHOWN_TIE]
            found = min((tie["chapters"][0] for tie in marriages), default=None)
        is_near = found is not None and chapter is not None and abs(found - chapter) <= 1
        tally.add(f"{kind}_dated", is_near, f"{' and '.join(people)}: chapter {found}, not {chapter}")


def _score_arcs(book: LabelledBook, tally: Tally) -> None:
    found = book.result.by_pair_and_chapter("tones", "tone")
    tones: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for kind, people, chapter in _moments(book, "warm", "hostile"):
        entries = frozenset(map(book.matching.entry, people))
        tones[" and ".join(sorted(people))][kind].append(found.get((entries, chapter), 0.0))
    for pair, scenes in tones.items():
        for warm, hostile in itertools.product(scenes["warm"], scenes["hostile"]):
            tally.add("arcs", warm > hostile, f"{pair}: warm {warm}, hostile {hostile}")
