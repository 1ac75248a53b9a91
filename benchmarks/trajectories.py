"""How far the trajectories can be trusted, by default and by the paper's method."""

import argparse
import random
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from castlist import Settings
from castlist.doc.people import Cast
from castlist.doc.spans import Spans
from castlist.ingest.segmentation import segment
from castlist.models.library import Models
from castlist.people.tally import tally
from castlist.relations.survey import survey_book
from castlist.signals.embeddings import trainer
from castlist.signals.embeddings.corpus import build_corpus
from castlist.signals.embeddings.methods import space_of
from castlist.signals.embeddings.space import distances
from castlist.signals.exchanges import Parts
from castlist.signals.interaction import find_contacts
from castlist.signals.slices import cut_slices
from castlist.signals.trajectories import embed
from castlist.signals.turning_points import find_turning_points
from castlist.training.novels import read_novels

MAIN = range(6)
FEWEST_SLICES = 8
METHODS = ("default", "paper")


def curves(space):
    counts = space.counts(MAIN)
    return distances(space.vectors(MAIN)), counts


def agreement(first, second, is_present):
    """For each main pair, the rank correlation of two tables of slice x character x character."""
    shared = {(a, b): is_present[:, a] & is_present[:, b] for a, b in combinations(MAIN, 2)}
    return [
        spearmanr(first[both, a, b], second[both, a, b])[0]
        for (a, b), both in shared.items()
        if both.sum() >= FEWEST_SLICES
    ]


def stability(book, cast, settings):
    slices = cut_slices(book, settings)
    space = embed(book, cast, slices, settings)
    (first, counts), (second, _) = curves(space), curves(embed(book, cast, slices, replace(settings, seed=1)))
    corpus, halves = space.corpus, []
    is_first = (np.random.default_rng(0).random(len(book.sentences)) < 0.5)[book.sentences.locate(corpus.offsets)]
    for own in (is_first, ~is_first):
        half = replace(corpus, words=corpus.words[own], offsets=corpus.offsets[own], paragraphs=corpus.paragraphs[own])
        halves.append(curves(space_of(half, trainer.train_compass(half, 0), slices, settings)))
    return {
        "between two seeds": agreement(first, second, counts > 0),
        "with the pair's mentions": agreement(first, counts[:, :, None] + counts[:, None], counts > 0),
        "between two halves of the sentences": agreement(halves[0][0], halves[1][0], halves[0][1] * halves[1][1] > 0),
    }


def planted_swap(book, cast, quotes, settings, rng):
    """Two main characters of one gender take each other's mentions and speeches from a random chapter on.

    Gives whether the likeliest place is within a chapter of that, and whether it is also reported as a turning point.
    """
    leads = cast.characters
    i, j = rng.choice([(i, j) for i, j in combinations(MAIN, 2) if leads[i].gender == leads[j].gender])
    margin = max(2, len(book.chapters) // 10)
    chapter = rng.randint(margin, len(book.chapters) - margin)
    start, other = book.chapters[chapter].start, {leads[i].id: leads[j].id, leads[j].id: leads[i].id}

    def swapped(spans, field):
        is_hit = [span.start >= start and getattr(span, field) in other for span in spans]
        return [
            replace(s, **{field: other[getattr(s, field)]}) if hit else s for s, hit in zip(spans, is_hit, strict=True)
        ]

    corpus = build_corpus(book, Cast(leads, tuple(swapped(cast.mentions, "character"))))
    space = space_of(corpus, None, book.chapters, settings)  # Exchanges are found without the compass.
    parts = Parts(space, [leads[index].id for index in MAIN], swapped(quotes, "speaker"))
    is_located = abs(parts.likeliest(i, j).at - chapter) <= 1
    return is_located, is_located and bool(parts.exchange(i, j))


def shuffled(novel, rng):
    """The book with its paragraphs in random order, each with its mentions and speakers; chapters keep their size."""
    book = novel.book
    order = np.array(rng.sample(range(len(book.paragraphs)), len(book.paragraphs)))
    starts, ends = book.paragraphs.starts[order], book.paragraphs.ends[order]
    new_starts = np.r_[0, np.cumsum(ends - starts + 2)]
    text = "".join(book.text[start:end] + "\n\n" for start, end in zip(starts, ends, strict=True))
    shifts = np.empty(len(order), dtype=int)
    shifts[order] = new_starts[:-1] - starts

    def moved(spans):
        by = shifts[book.paragraphs.locate([span.start for span in spans])].tolist()
        found = (replace(span, start=span.start + n, end=span.end + n) for span, n in zip(spans, by, strict=True))
        return sorted(found, key=lambda span: span.start)

    cuts = [
        *new_starts[np.searchsorted(book.paragraphs.starts, [each.start for each in book.chapters])].tolist(),
        len(text),
    ]
    chapters = tuple(replace(each, start=cuts[n], end=cuts[n + 1]) for n, each in enumerate(book.chapters))
    mixed = segment(book.title, None, text, chapters, Spans(new_starts[:-1], new_starts[1:] - 2))
    return survey_book(mixed, tally(mixed, novel.cast.characters, moved(novel.cast.mentions), ()), moved(novel.quotes))


def turning_pairs(survey, settings):
    """For each main pair, whether it has a turning point in any signal."""
    space = embed(survey.book, survey.cast, cut_slices(survey.book, settings), settings)
    pairs = {(point.a, point.b) for point in find_turning_points(survey, space, find_contacts(survey), len(MAIN))}
    return [index < len(pairs) for index in range(len(list(combinations(MAIN, 2))))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="+", type=Path, help="novels with eight chapters or more")
    parser.add_argument("--trials", type=int, default=100, help="planted swaps, over all the books")
    options = parser.parse_args()
    novels = list(read_novels(options.books, Models()))
    figures = defaultdict(lambda: defaultdict(list))
    for method in METHODS:
        settings, rng = Settings(method), random.Random(0)
        for index, novel in enumerate(novels):
            book, cast = novel.book, novel.cast.by_name_only() if method == "paper" else novel.cast
            found = {f"rank correlation {what}": own for what, own in stability(book, cast, settings).items()}
            trials = range(index, options.trials, len(novels))
            swaps = [planted_swap(book, cast, novel.quotes, settings, rng) for _ in trials]
            found["swaps located within a chapter"] = [is_located for is_located, _ in swaps]
            found["swaps located and reported"] = [is_reported for _, is_reported in swaps]
            mixed = shuffled(replace(novel, cast=cast), rng)
            found["pairs with a turning point, paragraphs shuffled"] = turning_pairs(mixed, settings)
            real = survey_book(book, cast, novel.quotes)
            found["pairs with a turning point, as written"] = turning_pairs(real, settings)
            for what, values in found.items():
                figures[what][method] += values
    print(f"| measure | {' | '.join(METHODS)} | cases |\n|---|---|---|---|")
    for what, own in figures.items():
        print(f"| {what} | {' | '.join(f'{np.mean(own[method]):.2f}' for method in METHODS)} | {len(own['default'])} |")


if __name__ == "__main__":
    main()
