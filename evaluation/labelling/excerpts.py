"""What a labeller reads: the book's names, matches of a pattern, and stretches with numbered places."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from castlist.training.letters import Letters
from evaluation.names import NAME_RUN

_MOST_NAMES = 330
_COMMON_WORD = 8  # A word that is this many times as frequent in small letters is no name.
_STRETCHES, _STRETCH_LENGTH, _LEAD_IN, _LEAD_OUT = 3, 4500, 1200, 300
_MARGIN_PERCENT, _PART_PERCENT = 2, 31
_PRONOUNS_A_STRETCH = 15
_DOUBLE_QUOTED = re.compile(r"“[^”\n]*”?|\"[^\"\n]*\"?")
_SINGLE_QUOTED = re.compile(r"(?<![\w.,!?])[‘'](?=[A-Za-z_])(?:[^’'\n]|[’'](?=\w)|(?<=\w)[’'](?= [a-z]))*[’']?")
_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]im|[Hh]er)\b")


def unwrapped(text: str) -> str:
    """The text with one paragraph a line. The offsets of all the aids count its characters."""
    paragraphs = re.split(r"\n\s*\n", text) if "\n\n" in text else text.splitlines()
    return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def likely_names(text: str) -> list[tuple[str, int]]:
    """The runs of capitalised words that recur, with their counts."""
    small = Counter(re.findall(r"\b[a-z]+\b", text))
    recurring = [(run, count) for run, count in Counter(NAME_RUN.findall(text)).most_common() if count > 1]
    names = [(run, count) for run, count in recurring if small[run.split()[0].lower()] < _COMMON_WORD * count]
    return names[:_MOST_NAMES]


def spread_passages(text: str, offsets: Sequence[int], most: int, width: int) -> Iterator[str]:
    """The text around some of the offsets, evenly chosen."""
    shown = min(most, len(offsets))
    for number in range(shown):
        at = offsets[(2 * number + 1) * len(offsets) // (2 * shown)]
        passage = f"{text[max(0, at - width) : at]}⟦{at}⟧{text[at : at + width]}".replace("\n", " ¶ ")
        yield f"[{100 * at // len(text)}%] {passage}"


def stretches(text: str) -> Iterator[str]:
    """One from each third of the book, always the same, with quotations (Q) and pronouns (P) to label."""
    quotes = max((list(style.finditer(text)) for style in (_DOUBLE_QUOTED, _SINGLE_QUOTED)), key=len)
    chance, letters = random.Random(len(text)), Letters(text)
    for part in range(_STRETCHES):
        low, high = (len(text) * (_MARGIN_PERCENT + _PART_PERCENT * edge) // 100 for edge in (part, part + 1))
        anchor = chance.choice([quote.start() for quote in quotes if low < quote.start() < high] or [low])
        start = text.rfind("\n", 0, anchor) + 1
        end = f"{text}\n".find("\n", min(anchor + _STRETCH_LENGTH, len(text)))
        spoken = [quote for quote in quotes if start <= quote.start() < end]
        first_by_paragraph = {text.rfind("\n", 0, quote.start()): quote.start() for quote in reversed(spoken)}
        first_letters = [letters.index_of(offset) for offset in first_by_paragraph.values()]
        marks = {int(letters.offsets[index]): "Q" for index in first_letters if index < len(letters.letters)}
        pronouns = [match.start() for match in _PRONOUN.finditer(text, start, end)]
        narrated = [at for at in pronouns if not any(quote.start() <= at < quote.end() for quote in spoken)]
        marks |= dict.fromkeys(chance.sample(narrated, min(_PRONOUNS_A_STRETCH, len(narrated))), "P")
        shown = text[: end + _LEAD_OUT]
        for at in sorted(marks, reverse=True):
            shown = f"{shown[:at]}⟦{marks[at]}{at}⟧{shown[at:]}"
        yield f"===== at {100 * start // len(text)}%\n{shown[max(0, start - _LEAD_IN) :]}"
