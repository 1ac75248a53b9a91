"""What one character can be to another. Each role has an inverse; results use the one of the two that is a type."""

from collections.abc import Mapping

from castlist.english.words import word_rows

CATEGORIES: Mapping[str, str] = {
    **dict.fromkeys(("spouse", "parent", "sibling", "grandparent", "uncle_aunt", "cousin", "in_law"), "family"),
    "relative": "family",  # of unknown kind
    **dict.fromkeys(("friend", "lover", "enemy", "acquaintance"), "social"),
    **dict.fromkeys(("employer", "teacher", "colleague"), "professional"),
}
_JUNIORS = {
    "child": "parent",
    "grandchild": "grandparent",
    "nephew_niece": "uncle_aunt",
    "employee": "employer",
    "pupil": "teacher",
}
ROLES = (*(kind for kind in CATEGORIES if kind != "relative"), *_JUNIORS)
_INVERSES = _JUNIORS | {senior: junior for junior, senior in _JUNIORS.items()}

Pair = tuple[str, str]
Link = tuple[str, str, str]  # a, role, b: "a is the role of b"


def pair_of(a: str, b: str) -> Pair:
    return min(a, b), max(a, b)


def inverse(role: str) -> str:
    return _INVERSES.get(role, role)


def category_of(role: str) -> str:
    return CATEGORIES[_JUNIORS.get(role, role)]


def tie_word(role: str, gender: str | None, qualifier: str | None = None) -> str:
    """What a reader calls the bearer: "aunt", "half-brother"."""
    for known, female, male, either in word_rows("tie_names"):
        if known == role:
            prefix = {"step": "step", "half": "half-", "adoptive": "adoptive "}.get(qualifier or "", "")
            return prefix + {"female": female, "male": male}.get(gender or "", either)
    return role


def canonical(a: str, role: str, b: str) -> Link:
    """The one way to write a link: with the senior first, or between equals in alphabetical order."""
    is_reversed = role in _JUNIORS or (role == inverse(role) and b < a)
    return (b, inverse(role), a) if is_reversed else (a, role, b)
