"""The paper's relations: a pair is of one family if any one sentence that names both says so."""

from castlist.book.model import Book
from castlist.cast.model import Cast
from castlist.models.classifier import Classifier
from castlist.relations.model import Evidence, Relations, Tie
from castlist.relations.relating import leading_first, relation_of
from castlist.relations.sentences import find_passages
from castlist.spans import Spans

_KEPT = 3


def find_relatives(book: Book, cast: Cast, model: Classifier) -> Relations:
    passages = find_passages(book, cast)
    scores = iter(model.probabilities([p.masked for found in passages.values() for p in found])[:, 1].tolist())
    chapters, relations = Spans.over(book.chapters), []
    for (a, b), found in passages.items():
        evidence = [Evidence(p.span.start, p.span.end, round(next(scores), 3)) for p in found]
        if best := sorted((each for each in evidence if each.score >= 0.5), key=lambda each: -each.score):
            homes = tuple(sorted(set(chapters.locate([each.start for each in best]).tolist())))
            tie = Tie(a, "relative", b, "family", best[0].score, "inferred", homes, homes[0], tuple(best[:_KEPT]))
            relations.append(relation_of([tie]))
    return Relations(leading_first(cast, relations))
