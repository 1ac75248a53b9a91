"""A relation of the user's own, found by a model that `castlist train` made from their labels."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

import numpy as np
from numpy.typing import NDArray

from castlist.doc.book import Book
from castlist.doc.people import Cast
from castlist.doc.spans import Span
from castlist.doc.ties import Evidence, Finding
from castlist.models.classifier import OnnxClassifier
from castlist.models.sampling import spread
from castlist.relations.sentences import FIRST, SECOND, Passage, find_passages

_READ_A_PAIR = 30
_KEPT = 3


def masked(text: str, firsts: Iterable[Span], seconds: Iterable[Span]) -> str:
    marks = sorted([*((span, FIRST) for span in firsts), *((span, SECOND) for span in seconds)], reverse=True)
    for span, mask in marks:
        text = text[: span.start] + mask + text[span.end :]
    return text


def masked_for(book: Book, passage: Passage, a: str) -> str:
    """With the character `a` as the first of the pair, wherever they stand."""
    start = passage.span.start
    firsts, seconds = (
        [
            Span(max(0, each.start - start), each.end - start)
            for each in passage.mentions
            if (each.character == a) == is_first
        ]
        for is_first in (True, False)
    )
    return masked(book.plain[start : passage.span.end], firsts, seconds)


def pool(probabilities: NDArray[np.float32], pooling: str) -> NDArray[np.float32]:
    """A pair's probabilities from its sentences'.

    One labelled sentence states its relation, so any one is enough. A labelled pair's sentences each only hint at it.
    """
    pooled: NDArray[np.float32] = probabilities.max(axis=0) if pooling == "any" else probabilities.mean(axis=0)
    return pooled


def find_own_relations(book: Book, cast: Cast, model: OnnxClassifier) -> tuple[Finding, ...]:
    """For each pair and label at most one, in the likelier direction; the likeliest first."""
    passages = {pair: spread(found, _READ_A_PAIR) for pair, found in find_passages(book, cast.by_name_only()).items()}
    asked = [masked_for(book, each, a) for pair, found in passages.items() for a in pair for each in found]
    probabilities, at, findings = model.probabilities(asked), 0, []
    for pair, found in passages.items():
        ways = probabilities[at : (at := at + 2 * len(found))].reshape(2, len(found), -1)
        pooled = np.stack([pool(way, model.manifest.get("pooling", "any")) for way in ways])
        for label, way in enumerate(pooled.argmax(axis=0).tolist()):
            if label and (confidence := float(pooled[way, label])) >= 0.5:
                evidence = _best(found, ways[way, :, label].tolist())
                findings.append(Finding(pair[way], model.labels[label], pair[1 - way], round(confidence, 3), evidence))
    return tuple(sorted(findings, key=lambda finding: -finding.confidence))


def _best(passages: Sequence[Passage], probabilities: Sequence[float]) -> tuple[Evidence, ...]:
    found = (
        Evidence(p.span.start, p.span.end, round(probability, 3))
        for p, probability in zip(passages, probabilities, strict=True)
    )
    return tuple(sorted(found, key=lambda each: -each.score)[:_KEPT])


def candidates(book: Book, cast: Cast, most: int) -> Iterator[tuple[str, str, str]]:
    """Sentences to label, each after its two names as written. The pairs take turns, the most frequent first."""
    by_pair = sorted(find_passages(book, cast.by_name_only()).values(), key=len, reverse=True)
    in_turn = filter(None, chain.from_iterable(zip_longest(*(spread(found, most) for found in by_pair[:most]))))
    for passage in sorted(list(in_turn)[:most], key=lambda each: each.span):
        names = {each.character: book.text[each.start : each.end] for each in passage.mentions}
        a, b = names.values()
        if a != b:
            yield a, b, book.text[passage.span.start : passage.span.end]
