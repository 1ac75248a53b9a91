"""What the statements add up to, for each row and role."""

import numpy as np

from castlist.relations.pairs.table import ENDING, Rows, Table
from castlist.relations.roles import ROLES
from castlist.relations.statements import FORMS
from castlist.relations.survey import Survey

# Forms that compete: of an owner's cues in one group, each bearer has a share.
_GROUPS = (("same sentence", "next sentence"), ("address", "resolved", "tag", "title"), ("read",), ("scene",))
_WEAK = ("scene", "beside", "hedged", "next sentence")
CLAIM_FEATURES = (
    *FORMS,
    *(f"share of {' or '.join(group)}" for group in _GROUPS),
    *("share of contact", "best reading", "late", "share of late", "rate", "owner's cues", "bearer's claims"),
)
_GENDERS = {"male": [0], "female": [1], None: [0, 1]}


def owned_cues(survey: Survey, rows: Rows) -> Table:
    """Character x the bearer's gender x role: how often the book speaks of "her father", whoever he is."""
    counts = np.zeros((len(rows.rank), 2, len(ROLES)), dtype=np.float32)
    for cue in survey.cues:
        owner = cue.owner.character if cue.owner else cue.quote.speaker if cue.quote and cue.is_bare else None
        if owner and cue.is_noun and not cue.is_hedged:
            counts[rows.rank[owner], _GENDERS[cue.gender], ROLES.index(cue.roles[0])] += 1
    return counts


def add_up_claims(survey: Survey, rows: Rows, contact: Table, owned: Table) -> Table:
    """Row x role x feature. The first features are the forms."""
    sums = np.zeros((len(rows), len(ROLES), len(FORMS)), dtype=np.float32)
    best, late = np.zeros((2, len(rows), len(ROLES), 1), dtype=np.float32)
    for each in survey.statements:
        if (row := rows.index.get((each.bearer, each.owner))) is not None:
            role = ROLES.index(each.role)
            # Many faint readings are noise, and must not add up to one clear one.
            sums[row, role, FORMS.index(each.form)] += each.weight**2 * 1.5 if each.form == "read" else each.weight
            if each.form == "read":
                best[row, role] = max(best[row, role, 0], each.weight)
            if each.cue.start > ENDING * len(survey.book.text) and each.form != "beside":
                late[row, role] += each.weight

    def total(forms: tuple[str, ...]) -> Table:
        summed: Table = sums[..., [FORMS.index(form) for form in forms]].sum(axis=2, keepdims=True)
        return summed

    shares = rows.share(np.concatenate([total(group) for group in _GROUPS], axis=2), 1)
    borne = np.zeros((len(rows.rank), len(ROLES), 1), dtype=np.float32)
    np.add.at(borne, rows.a, total(tuple(form for form in FORMS if form not in _WEAK)))
    features = [
        np.log1p(sums),
        2 * shares,
        2 * rows.share(contact, 5)[:, None] * (total(FORMS) > 0),  # Whoever is always there is near every cue, too.
        2 * best,
        np.log1p(late),
        2 * rows.share(late, 1),
        np.sqrt(20 * total(FORMS) / (contact[:, None] + 20)),
        np.log1p(owned[rows.b, rows.is_female[rows.a], :, None]) / 2,
        np.log1p(borne[rows.a]) / 2,
    ]
    return np.concatenate(features, axis=2)
