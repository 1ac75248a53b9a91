"""The relation stage: classify each pair's sentences, then decide for the pair."""

from collections.abc import Sequence
from statistics import fmean

from castlist.book.model import Book
from castlist.cast.model import Cast
from castlist.models.classifier import Classifier
from castlist.models.sampling import spread
from castlist.relations.model import Evidence, Relation, Tie
from castlist.relations.passages import Passage, find_passages
from castlist.relations.surnames import surname_clusters
from castlist.spans import Spans

_READ_A_PAIR = 10
_EVIDENCE_KEPT = 5


def find_families(book: Book, cast: Cast, model: Classifier, *, any_sentence: bool = False) -> tuple[Relation, ...]:
    """The pairs of relatives, the leading characters' first. `any_sentence` is the paper's rule."""
    clusters = surname_clusters(cast)
    passages = {pair: found if any_sentence else _sample(found) for pair, found in find_passages(book, cast).items()}
    scores = iter(model.probabilities([p.masked for found in passages.values() for p in found])[:, 1].tolist())
    chapters = Spans.over(book.chapters)
    relations = []
    for (a, b), found in passages.items():
        evidence = [Evidence(p.span.start, p.span.end, round(next(scores), 3)) for p in found]
        evidence.sort(key=lambda item: -item.score)
        confidence = evidence[0].score if any_sentence else fmean(item.score for item in evidence)
        if confidence >= 0.5:
            best = tuple(evidence[:_EVIDENCE_KEPT])
            tie = Tie("family", "relative", tuple(sorted(set(chapters.locate([e.start for e in best]).tolist()))))
            relations.append(Relation(a, b, tie.category, tie.type, round(confidence, 3), best, (tie,)))
    rank = {character.id: index for index, character in enumerate(cast.characters)}
    return tuple(sorted(relations, key=lambda relation: sorted((rank[relation.a], rank[relation.b]), reverse=True)))


def _sample(passages: Sequence[Passage]) -> list[Passage]:
    ordered = spread(passages, len(passages))
    return sorted(ordered, key=lambda passage: not passage.has_kin_word)[:_READ_A_PAIR]
