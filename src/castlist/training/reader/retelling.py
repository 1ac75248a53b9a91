"""Third-person novels retold in the first person, by one narrator or by several in turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, repeat
from typing import Self

import numpy as np

from castlist.english.pronouns import FORMS, Case
from castlist.english.words import word_set
from castlist.people.reader.blocks import NAMELESS
from castlist.people.reader.script import OUTSIDER, ROW, UNKNOWN, Script, Site, shifted
from castlist.people.reader.vocabulary import Sign, Vocabulary
from castlist.people.reader.windows import GENDERS
from castlist.training.reader.samples import Source

# "A" is the narrator and "B" another person; "written" is any word for a piece of writing.
_OWN_HEADINGS = ("A", "chapter one : A", "chapter : A", "A s written", "written of A", "A s written — continued")
_LETTER_HEADINGS = ("A to B", "letter from A to B", "letter , A to B", "to B", "letter")
_OTHER_HEADINGS = ("chapter", "chapter", "chapter two", "chapter : B", "B s letter", "chapter : the return of B")
_GREETINGS = ("dear B ,", "my dear B ,", "to B", "london , march")
_SIGNATURES = ("A", "your affectionate friend , A", "yours ever , A")
_MOST_PARTS = 20
_PART_ROWS = (80, 6000)


@dataclass(frozen=True)
class _Manner:
    """How one book is retold. The numbers are shares of its parts."""

    narrators: int
    headings: Sequence[str]  # that may announce a narrator
    third_person: float
    same_narrator: float
    in_same_chapter: float
    letters: float
    forgotten: float  # of the narrator's names in speech

    @classmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        narrators = int(rng.choice([1, 1, 2, 2, 3, 4, 5]))
        return cls(
            narrators,
            headings=rng.choice(_OWN_HEADINGS, 2).tolist() if narrators > 1 and rng.random() < 0.6 else [],
            third_person=rng.choice([0, 0, 0, 0.5]),
            same_narrator=rng.choice([0, 0.5, 0.8]),
            in_same_chapter=rng.choice([0, 0, 0.3, 0.8]),
            letters=rng.choice([0, 0, 0.2, 0.8]),
            forgotten=rng.choice([0, 0, 0.5, 0.85]),
        )


class Retelling:
    def __init__(self, vocabulary: Vocabulary, rng: np.random.Generator) -> None:
        self._vocabulary, self._rng = vocabulary, rng

    def retell(self, source: Source) -> tuple[Script, np.ndarray]:
        """A new script, and the narrator of each of its rows."""
        rng, parts, manner = self._rng, self._parts(source.script), _Manner.draw(self._rng)
        leads = _most_told(np.concatenate(parts))[: manner.narrators].tolist()
        if not leads:
            return parts[0], np.full(len(parts[0]), OUTSIDER)
        unnamed = leads[-1] if rng.random() < 0.2 else UNKNOWN
        scripts, narrators, last = [], [], OUTSIDER
        for part in parts:
            told = _most_told(part).tolist()
            narrator = next((who for who in told if who in leads), leads[0])
            narrator = last if last != OUTSIDER and rng.random() < manner.same_narrator else narrator
            narrator = OUTSIDER if rng.random() < manner.third_person else narrator
            rows = part.copy() if narrator == OUTSIDER else self._in_first_person(part, narrator, source)
            self._forget(rows, narrator, manner.forgotten)
            other = next((who for who in told if who != narrator), UNKNOWN)
            before, after = self._lines(manner, narrator, is_new=narrator != last)
            opens = Sign.PARAGRAPH if rng.random() < manner.in_same_chapter else Sign.CHAPTER
            before = before or [str(rng.choice(_OTHER_HEADINGS))] * (opens == Sign.CHAPTER)
            signs = chain([opens] * bool(before), repeat(Sign.PARAGRAPH))
            lines = [self._line(next(signs), each, narrator, other) for each in (*before, *after)]
            scripts.append(np.concatenate([*lines[: len(before)], rows, *lines[len(before) :]]))
            self._forget(scripts[-1], unnamed, 1)
            narrators.append(np.full(len(scripts[-1]), NAMELESS if narrator == unnamed else narrator))
            last = narrator
        return np.concatenate(scripts), np.concatenate(narrators)

    def _lines(self, manner: _Manner, narrator: int, *, is_new: bool) -> tuple[list[str], list[str]]:
        """Those before a part and those after it."""
        rng = self._rng
        if narrator != OUTSIDER and rng.random() < manner.letters:
            heading, greeting, signature = (
                str(rng.choice(each)) for each in (_LETTER_HEADINGS, _GREETINGS, _SIGNATURES)
            )
            return [heading, *[greeting] * rng.integers(2)], [signature] * bool("A" not in heading or rng.integers(2))
        is_announced = narrator != OUTSIDER and manner.headings and (is_new or rng.random() < 0.6)
        return [str(rng.choice(manner.headings))] if is_announced else [], []

    def _parts(self, script: Script) -> list[Script]:
        """A run of the book's paragraphs, in parts of about one length, without its headings."""
        signs = np.isin(script["word"], (Sign.PARAGRAPH, Sign.CHAPTER))
        last_sign = np.maximum.accumulate(np.where(signs, np.arange(len(script)), 0))
        length = np.exp(np.interp(self._rng.random() ** 0.5, (0, 1), np.log(_PART_ROWS)))
        ends = np.cumsum([0, *length * self._rng.uniform(0.3, 1.7, self._rng.integers(1, _MOST_PARTS))]).astype(int)
        cuts = last_sign[(ends + self._rng.integers(max(1, len(script) - ends[-1]))).clip(max=len(script) - 1)]
        is_prose = script["word"][last_sign] == Sign.PARAGRAPH
        return [script[a:b][is_prose[a:b]] for a, b in pairwise(np.unique(cuts))] or [script]

    def _in_first_person(self, part: Script, narrator: int, source: Source) -> Script:
        """A pronoun is taken for the narrator's if theirs is the last name of its gender."""
        rows, vocabulary = part.copy(), self._vocabulary
        gender, is_told = source.people.genders[narrator], ~rows["is_spoken"]
        is_name = (rows["site"] == Site.NAME) & is_told
        is_rival = is_name & (np.r_[source.people.genders, 0, 0][rows["person"]] == gender)
        last_named = rows["person"][np.maximum.accumulate(np.where(is_rival, np.arange(len(rows)), 0))]
        forms = FORMS[GENDERS[gender] or "male"]
        is_own = (is_name | (vocabulary.among(forms)[rows["word"]] & is_told)) & (last_named == narrator)
        is_subject = is_name & ~shifted(vocabulary.among(("s",))[rows["word"]], 1)
        is_subject |= rows["word"] == vocabulary[forms[Case.SUBJECT]]
        rows["word"][is_own] = np.where(is_subject, vocabulary["i"], vocabulary["my"])[is_own]
        rows["site"][is_own], rows["person"][is_own] = Site.NARRATOR, UNKNOWN
        return rows

    def _forget(self, rows: Script, person: int, share: float) -> None:
        lost = (rows["person"] == person) & (rows["word"] == Sign.NAME) & (self._rng.random(len(rows)) < share)
        rows["word"][lost], rows["site"][lost], rows["person"][lost] = Sign.RARE, Site.NONE, UNKNOWN

    def _line(self, opens: Sign, written: str, narrator: int, other: int) -> Script:
        people = {"A": narrator, "B": other}
        writing = str(self._rng.choice(sorted(word_set("writing_words"))))
        words: Sequence[str] = written.replace("written", writing).split()
        rows = np.zeros(1 + len(words), dtype=ROW)
        rows["word"] = [opens, *(Sign.NAME if word in people else self._vocabulary[word] for word in words)]
        rows["person"] = [UNKNOWN, *(people.get(word, UNKNOWN) for word in words)]
        rows["capitals"] = [0, *(word.isalpha() and len(word) != 2 for word in words)]
        rows["site"] = (rows["person"] >= 0) * (opens == Sign.PARAGRAPH) * Site.NAME
        return rows


def _most_told(rows: Script) -> np.ndarray:
    """Those whom the narration names, the most named first."""
    people, counts = np.unique(rows["person"][(rows["site"] == Site.NAME) & ~rows["is_spoken"]], return_counts=True)
    return people[np.argsort(-counts, kind="stable")]
