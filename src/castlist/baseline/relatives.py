"""The paper's relations: a pair is of one family if any one sentence that names both says so."""

from castlist.doc.book import Book
from castlist.doc.people import Cast
from castlist.doc.spans import Spans
from castlist.doc.ties import Evidence, Relations, Tie
from castlist.models.classifier import Classifier
from castlist.relations.sentences import find_passages
from castlist.relations.ties import leading_first, relation_of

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
