"""Findings in a reader's words, for the report, the terminal and notebooks. `{a}` and `{b}` stand for two names."""

import re
from collections.abc import Sequence

from castlist.doc.book import Chapter
from castlist.doc.people import Gender
from castlist.doc.ties import Finding, Tie
from castlist.doc.trajectories import TurningPoint
from castlist.ingest.headings import numbering_of, part_numbering
from castlist.relations.roles import tie_word

BASES = {
    "stated": "stated in the book",
    "derived": "follows from other ties",
    "inferred": "inferred from names and scenes",
    "correction": "set in your corrections",
}
QUOTE_VERBS = {"speech": "Said", "thought": "Thought", "letter": "Written", "message": "Sent"}
_HEDGES = ((0.7, "is", "are"), (0.5, "is probably", "are probably"), (0.0, "may be", "may be"))
_MUTUAL = {
    "friend": "friends",
    "lover": "linked by romance",
    "enemy": "enemies",
    "acquaintance": "acquainted",
    "colleague": "colleagues",
    "relative": "related",
    "in_law": "related by marriage",
}
_TURNS = {  # when the signal falls, and when it rises
    "similarity": ("are written about more alike", "are written about less alike"),
    "interaction": ("talk less", "talk more"),
    "tone": ("have harsher words", "have warmer words"),
    "exchange": ("may swap roles in the story",) * 2,
}
_SHOUTED = re.compile(r"\b(?![IVXLC]+\b)(?<![’'])[^\W\d_]+(?:[’'][^\W\d_]+)?")


def tie_sentence(tie: Tie | Finding, gender: Gender | None) -> str:
    """`gender` is a's. The verb says how sure the tie is."""
    one, both = next(verbs for least, *verbs in _HEDGES if tie.confidence >= least)
    if tie.type in _MUTUAL:
        return f"{{a}} and {{b}} {both} {_MUTUAL[tie.type]}"
    return f"{{a}} {one} the {tie_word(tie.type, gender, getattr(tie, 'qualifier', None))} of {{b}}"


def turn_sentence(point: TurningPoint) -> str:
    return f"{{a}} and {{b}} {_TURNS[point.signal][point.after > point.before]}"


def fill(sentence: str, a: str, b: str) -> str:
    return re.sub(r"\{([ab])\}", lambda match: a if match[1] == "a" else b, sentence)


def tone_word(tone: float | None) -> str | None:
    """Of a relation's tone over the whole book, if it is marked."""
    return None if tone is None else "warm" if tone > 0.45 else "hostile" if tone < -0.35 else None


def calm(heading: str) -> str:
    """A heading that was printed in capitals, with only its initials and Roman numerals left so."""
    return _SHOUTED.sub(lambda word: word[0].capitalize() if word[0].isupper() else word[0], heading)


def chapter_labels(chapters: Sequence[Chapter]) -> list[str]:
    """The book's own numbering, with as much before it as tells the chapters apart. No label gives away a title."""
    units = [numbering_of(each.title) or f"Section {index}" for index, each in enumerate(chapters, 1)]
    rows = [
        (f"Book {each.book + 1} of the series", part_numbering(each.part or ""), calm(unit))
        for each, unit in zip(chapters, units, strict=True)
    ]
    has_books = len({each.book for each in chapters}) > 1
    has_parts = len({(book, unit) for book, _, unit in rows}) < len(rows)
    return [
        ", ".join(filter(None, [book if has_books else "", calm(part or "") if has_parts else "", unit]))
        for book, part, unit in rows
    ]
