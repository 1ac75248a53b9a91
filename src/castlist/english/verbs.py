"""Verbs in the present tense."""

from castlist.english.words import word_rows

_IRREGULAR = {row[0]: row[1] for row in word_rows("irregular_verbs")}


def present_tense(past: str) -> list[str]:
    """How the verb may be spelt after "she". Of several spellings, the first that is a word is right."""
    if past in _IRREGULAR:
        return [_IRREGULAR[past]]
    if not past.endswith("ed"):
        return []
    stem = past.removesuffix("ed")
    return [f"{stem}es", f"{stem}s", *([f"{stem[:-1]}s"] if stem[-1:] == stem[-2:-1] else [])]
