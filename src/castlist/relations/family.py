"""The relation stage: classify each pair's sentences, then decide for the pair."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from castlist.book.model import Book
from castlist.cast.model import Cast
from castlist.models.classifier import Classifier
from castlist.relations.model import Evidence, Relation, Tie
from castlist.relations.passages import Pair, Passage, find_passages, most_promising
from castlist.relations.surnames import surname_clusters
from castlist.spans import Spans

_READ_A_PAIR = 6
_EVIDENCE_KEPT = 5
_BEST_AVERAGED = 2
_NO_EVIDENCE = 0.3  # stands in for the sentences that a pair lacks
# What the best sentences must average, by whether the pair's surnames are one, not both known, or different.
_BAR_SHARED, _BAR_UNKNOWN, _BAR_DIFFERENT = 0.1, 0.6, 0.77


def find_families(book: Book, cast: Cast, model: Classifier, *, any_sentence: bool = False) -> tuple[Relation, ...]:
    """The pairs of relatives, the leading characters' first. `any_sentence` is the paper's rule."""
    clusters = surname_clusters(cast)
    passages = find_passages(book, cast)
    if not any_sentence:
        passages = {pair: own for pair, found in passages.items() if (own := _worth_reading(pair, found, clusters))}
    scores = iter(model.probabilities([p.masked for found in passages.values() for p in found])[:, 1].tolist())
    chapters = Spans.over(book.chapters)
    relations = []
    for pair, found in passages.items():
        evidence = [Evidence(p.span.start, p.span.end, round(next(scores), 3)) for p in found]
        best = tuple(sorted(evidence, key=lambda item: -item.score)[:_EVIDENCE_KEPT])
        confidence = best[0].score if any_sentence else _confidence(pair, [item.score for item in best], clusters)
        if confidence >= 0.5:
            tie = Tie("family", "relative", tuple(sorted(set(chapters.locate([e.start for e in best]).tolist()))))
            relations.append(Relation(*pair, tie.category, tie.type, round(confidence, 3), best, (tie,)))
    rank = {character.id: index for index, character in enumerate(cast.characters)}
    return tuple(sorted(relations, key=lambda relation: sorted((rank[relation.a], rank[relation.b]), reverse=True)))


def _worth_reading(pair: Pair, passages: Sequence[Passage], clusters: Mapping[str, int]) -> list[Passage]:
    """Without a shared surname, only sentences with a kin word count, and there must be enough to average."""
    best = most_promising(passages, _READ_A_PAIR)
    if _bar(pair, clusters) == _BAR_SHARED:
        return best
    with_kin_word = [passage for passage in best if passage.promise]
    return with_kin_word if len(with_kin_word) >= _BEST_AVERAGED else []


def _bar(pair: Pair, clusters: Mapping[str, int]) -> float:
    a, b = (clusters.get(character) for character in pair)
    return _BAR_UNKNOWN if a is None or b is None else _BAR_SHARED if a == b else _BAR_DIFFERENT


def _confidence(pair: Pair, falling_scores: Sequence[float], clusters: Mapping[str, int]) -> float:
    """The best sentences' mean, with its odds scaled so that the pair's bar comes to one half."""
    bar = _bar(pair, clusters)
    mean = fmean([*falling_scores, *[_NO_EVIDENCE] * _BEST_AVERAGED][:_BEST_AVERAGED])
    return mean * (1 - bar) / (mean * (1 - bar) + (1 - mean) * bar)
