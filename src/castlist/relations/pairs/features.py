"""Put together the numbers for each pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from castlist.relations.pair_sentences import TOPICS
from castlist.relations.pairs.claims import CLAIM_FEATURES, add_up_claims, owned_cues
from castlist.relations.pairs.names import STYLES, Naming
from castlist.relations.pairs.table import Rows, Table, swapped
from castlist.relations.pairs.talk import Talk
from castlist.relations.roles import ROLES, Pair
from castlist.relations.survey import Survey

# To have one of these says something of a character's age and station.
_TELLING = ("spouse", "parent", "child", "sibling", "employer")
_TELLING_ROLES = [ROLES.index(role) for role in _TELLING]
# A direction's general features are `person` and `direction`, those again the other way round, and then `pair`.
FEATURES = {
    "person": (
        *("is female", "is male", "is narrator", "mentions", "share of mentions"),
        *(f"has {role}" for role in _TELLING),
        *(f"named by {style}" for style in STYLES),
        *("called old", "called young", "called little"),
        *(f"words of {topic}" for topic in TOPICS),
    ),
    "direction": (
        *("speaks to", "speaks of", "told with", "share of sentences"),
        *(f"{channel}: {topic}" for channel in ("to", "of", "with", "both ways") for topic in TOPICS),
        *("courtship", "words of love", "late courtship", "late words of love", "last pages"),
        *(f"calls by {style}" for style in STYLES),
        *("calls", "named as a couple"),
    ),
    "pair": (
        *("same surname", "other surnames", "only two of the surname"),
        *(f"same surname, {a} and {b}" for a, b in product(("maiden", "wife", "youth", "man"), repeat=2)),
        *("shared chapters", "may wed"),
    ),
    "claim": CLAIM_FEATURES,
}


@dataclass(frozen=True, eq=False)
class Features:
    """The second axis is the direction: a to b, then b to a."""

    pairs: Sequence[Pair]
    general: Table  # pair x direction x feature
    claimed: Table  # pair x direction x role x feature


def describe_pairs(survey: Survey) -> Features:
    rows = Rows(survey)
    naming, talk, owned = Naming(survey, rows), Talk(survey, rows), owned_cues(survey, rows)
    characters = survey.cast.characters
    mentions = np.array([character.mentions for character in characters])
    people = np.column_stack(
        [
            rows.is_female,
            [character.gender == "male" for character in characters],
            [character.is_narrator for character in characters],
            np.log1p(mentions) / 5,
            np.sqrt(mentions / mentions.max(initial=1)),
            np.sqrt(10 * owned.sum(axis=1)[:, _TELLING_ROLES] / (talk.sentences + 20)),
            naming.of_characters(),
            talk.of_characters(),
        ]
    )
    by_chapter = np.reshape(
        [each.mentions_by_chapter for each in characters], (len(characters), len(survey.book.chapters))
    )
    presence = np.sqrt(by_chapter / np.maximum(mentions, 1)[:, None]).astype(np.float32)
    overlap = [presence[a] @ presence[b] for a, b in zip(rows.a, rows.b, strict=True)]
    own = np.hstack([people[rows.a], talk.of_rows(), naming.of_rows()])
    women, men = people[:, 0], people[:, 1]
    may_wed = women[rows.a] * men[rows.b] + men[rows.a] * women[rows.b]
    general = np.column_stack([own, swapped(own), naming.of_households(), overlap, 4 * may_wed - 2]).astype(np.float32)
    claimed = add_up_claims(survey, rows, talk.contact, owned)
    return Features(rows.pairs, *(table.reshape(len(rows.pairs), 2, *table.shape[1:]) for table in (general, claimed)))
