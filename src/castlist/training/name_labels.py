"""Labels for the name model, from a large tagger and from a book's own cues."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from castlist.doc.book import Book
from castlist.doc.people import Gender
from castlist.english.names import parse_name
from castlist.models.sampling import spread
from castlist.people.detection.candidates import find_candidates
from castlist.people.detection.name_cues import NameCues, read_cues
from castlist.people.detection.name_model import Context, context_of
from castlist.training.examples import Example

OTHER = frozenset({"other"})
ANYONE = frozenset({"female", "male"})
_NAMES_A_BOOK = 120
_TAGGED_CONTEXTS = 2
_SURE = 0.8
_HIDDEN_SHARE = 0.2


def label_names(
    book: Book, key: str, person_probabilities: Callable[[Sequence[Context]], np.ndarray], rng: random.Random
) -> Iterator[Example]:
    """A sample of the book's names, each labelled once for all its contexts; doubtful ones are left out."""
    candidates = find_candidates(book)
    # Frequent names are likelier to be drawn, and "Mr. X" less so: it teaches little.
    weights = {name: len(spans) * (0.15 if parse_name(name).gender else 1.0) for name, spans in candidates.items()}
    names = sorted(candidates, key=lambda name: rng.expovariate(weights[name]))[:_NAMES_A_BOOK]
    cues = {name: read_cues(book, name, candidates[name]) for name in names}
    contexts = {name: [context_of(book, name, span) for span in spread(candidates[name], 5)] for name in names}
    asked = [c for name in names if cues[name].is_person is None for c in contexts[name][:_TAGGED_CONTEXTS]]
    votes: dict[str, list[float]] = {}
    for context, probability in zip(asked, person_probabilities(asked), strict=True):
        votes.setdefault(context.name, []).append(probability)
    for name in names:
        labels = _labels(name, cues[name], votes.get(name, []))
        for context in contexts[name][: 5 if cues[name].mentions >= 10 else 3] if labels else []:
            # With the name hidden, the model has to learn from the context, which carries to new books.
            if rng.random() < _HIDDEN_SHARE:
                context = Context(context.before, " ".join([*name.split()[:-1], "[MASK]"]), context.after)
            yield Example(context.marked(), labels, key, name)


def _labels(name: str, cues: NameCues, votes: Sequence[float]) -> frozenset[str]:
    is_person = cues.is_person
    if is_person is None:
        probability = float(np.mean(votes))
        if probability >= _SURE and cues.as_place <= 0.15 * cues.mentions:
            is_person = True
        # The tagger knows names, not roles: it would call "the Captain" a thing.
        elif probability <= 1 - _SURE and not cues.speech_tags and not parse_name(name).titles:
            is_person = False
        else:
            return frozenset()
    return person_labels(name, cues.pronouns) if is_person else OTHER


def person_labels(name: str, pronouns: Counter[Gender]) -> frozenset[str]:
    if gender := parse_name(name).gender:
        return frozenset({gender})
    for gender, count in pronouns.items():
        if count >= 2 and count >= 0.75 * pronouns.total():
            return frozenset({gender})
    return ANYONE
