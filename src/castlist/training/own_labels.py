"""Examples for a relation of the user's own, from labelled sentences or labelled pairs."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from castlist.corrections.model import Correction
from castlist.doc.spans import Span
from castlist.errors import CastlistError
from castlist.models.sampling import spread
from castlist.relations.own import masked, masked_for
from castlist.relations.roles import pair_of
from castlist.relations.sentences import find_passages
from castlist.training.examples import Example
from castlist.training.label_files import NONE, Labelled
from castlist.training.novels import Novel, file_key

_POSITIVES = ("yes", "y", "1", "true", "positive", "x")
_SENTENCES_A_PAIR = 20


def with_label_names(rows: Sequence[Labelled], name: str) -> list[Labelled]:
    """A plain "yes" takes the name of the relation."""
    return [replace(row, label=name) if row.label in _POSITIVES else row for row in rows]


def label_sentence(row: Labelled, rng: random.Random) -> Example:
    if not row.sentence:
        raise CastlistError(f"{row.place}: the sentence is missing. Label sentences or pairs, not both in one file.")
    names = {row.a.casefold(): 0, row.b.casefold(): 1}
    pattern = "|".join(re.escape(name) for name in sorted((row.a, row.b), key=len, reverse=True))
    spans: tuple[list[Span], list[Span]] = [], []
    for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", row.sentence, re.I):
        if match[0][0].isupper() or match[0] in (row.a, row.b):  # "Will", but not "will"
            spans[names[match[0].casefold()]].append(Span(*match.span()))
    for name, own in zip((row.a, row.b), spans, strict=True):
        if not own:
            raise CastlistError(f"{row.place}: the sentence lacks '{name}'. Give both names as it has them.")
    # A negative holds both ways round. Left in order, the names' order would give the label away.
    firsts, seconds = spans[::-1] if row.label == NONE and rng.random() < 0.5 else spans
    return Example(
        masked(row.sentence, firsts, seconds), frozenset({row.label}), file_key(row.book), " ".join(sorted(names))
    )


def label_pairs(novel: Novel, rows: Sequence[Labelled], rng: random.Random) -> Iterator[Example]:
    """Two people whom the file names, but not together, are a negative."""
    labels = {}
    for row in rows:
        a, b = (Correction(row.place, "label", name).person(name, novel.lookup) for name in (row.a, row.b))
        labels[pair_of(a, b)] = a, row.label
    people = {who for pair in labels for who in pair}
    for pair, found in find_passages(novel.book, novel.cast.by_name_only()).items():
        first, label = labels.get(pair, (pair[0], NONE))
        for passage in spread(found, _SENTENCES_A_PAIR) if people.issuperset(pair) else ():
            sentence = masked_for(novel.book, passage, rng.choice(pair) if label == NONE else first)
            yield Example(sentence, frozenset({label}), novel.key, " ".join(pair))
