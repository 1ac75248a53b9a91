"""The personal pronouns."""

from enum import IntEnum

from castlist.doc.people import Gender
from castlist.english.words import word_rows


class Case(IntEnum):
    """The index of a pronoun among its forms."""

    SUBJECT = 0
    OBJECT = 1
    DETERMINER = 2
    ALONE = 3
    REFLEXIVE = 4


FORMS = {meant: tuple(forms) for meant, *forms in word_rows("pronouns")}
FIRST_PERSON, SECOND_PERSON = frozenset(FORMS["speaker"]), frozenset(FORMS["hearer"])
THIRD_PERSON = frozenset({*FORMS["female"], *FORMS["male"], *FORMS["they"]})
_GENDERS: tuple[Gender, ...] = ("female", "male")
PRONOUN_GENDERS = {form: gender for gender in _GENDERS for form in FORMS[gender]}
