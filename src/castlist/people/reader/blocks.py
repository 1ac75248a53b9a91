"""The narrator network's inputs: a book in blocks of a page or less, and what each shows of each likely narrator."""

from dataclasses import dataclass

import numpy as np

from castlist.doc.spans import Integers
from castlist.english.pronouns import SECOND_PERSON
from castlist.english.words import word_rows, word_set
from castlist.people.reader.script import OUTSIDER, Script, Site, shifted
from castlist.people.reader.tags import speech_verbs
from castlist.people.reader.vocabulary import MARKS, Sign, Vocabulary
from castlist.people.reader.windows import Inputs

NAMELESS = -3  # a narrator whom the cast lacks
# How a name is used. "Mine" is a paragraph in which the narrator speaks.
USES = (
    *("told_of", "speaks", "called", "called_beside_mine", "called_in_mine", "spoken_of", "spoken_of_in_mine"),
    *("introduces_self", "greeted"),
)
# How a name stands in a line: a heading, a greeting or a signature.
LINE_USES = (
    *("in_line", "alone", "in_chapter_heading", "owns", "before_to", "after_to", "after_from", "after_dear"),
    *("with_writing_word", "after_comma", "before_comma"),
)
VOICE = ("length", "spoken", "first_person", "second_person", "third_person", "mine", "line", "chapter", "writing_word")
SCOPES = ("block", "pages", "chapter", "book")
LINE_SCOPES = ("block", "last_line", "last_announcement", "next_line", "chapter_heading", "book")
PERSON_WIDTH = 2 + 2 * len(USES) * len(SCOPES) + len(LINE_USES) * len(LINE_SCOPES)
BLOCK_WIDTH = len(VOICE) * len(SCOPES)

_ANNOUNCING = [LINE_USES.index(use) for use in ("owns", "before_to", "with_writing_word")]
_CUES = {name: words for name, *words in word_rows("narrator_cues")}
_CANDIDATES = 24
_BLOCK, _PAGES = 400, 2500  # rows in a block, and on each side of it
_LONGEST_LINE = 16  # rows


@dataclass(frozen=True, eq=False)
class Blocks:
    inputs: Inputs
    firsts: Integers  # the row at which each starts
    people: Integers  # of each slot: OUTSIDER, NAMELESS, and the candidates


class _Layout:
    """A script's paragraphs, with a value for each row."""

    def __init__(self, script: Script, vocabulary: Vocabulary) -> None:
        self.script, self.words, self.vocabulary = script, script["word"], vocabulary
        self.opens = np.isin(self.words, (Sign.PARAGRAPH, Sign.CHAPTER))
        self.opens[0] = True
        self.paragraphs = np.cumsum(self.opens) - 1
        self.is_narrated = ~script["is_spoken"]
        self.is_word = (self.words >= len(Sign) + len(MARKS)) | np.isin(self.words, (Sign.RARE, Sign.NAME))
        self.is_heading = self.total(self.words == Sign.CHAPTER) > 0
        has_speech = self.total(script["site"] == Site.QUOTATION) > 0
        is_short = self.total(self.is_word) <= _LONGEST_LINE
        is_capitalised = 2 * self.total(script["capitals"] > 0) >= self.total(self.is_word)
        self.is_line = self.is_heading | (is_short & is_capitalised & ~has_speech)
        self.is_mine = has_speech & (self.total((script["site"] == Site.NARRATOR) & self.cue("self")) > 0)
        self.has_writing_word = self.is_line & (self.total(self.among(*word_set("writing_words"))) > 0)

    def total(self, flags: np.ndarray) -> np.ndarray:
        """How many rows of the row's paragraph have the flag."""
        return np.bincount(self.paragraphs, flags).take(self.paragraphs)

    def cue(self, name: str) -> np.ndarray:
        return self.among(*_CUES[name])

    def among(self, *words: str) -> np.ndarray:
        found: np.ndarray = self.vocabulary.among(words)[self.words]
        return found


def make_blocks(script: Script, vocabulary: Vocabulary) -> Blocks:
    """Blocks start at each line, and otherwise at the first paragraph of each page."""
    layout = _Layout(script, vocabulary)
    opens = np.flatnonzero(layout.opens)
    firsts = opens[layout.is_line[opens] | (np.diff(opens // _BLOCK, prepend=-1) > 0)]
    voice = np.add.reduceat(_voice(layout), firsts, axis=1, dtype=np.float32).T
    scopes = _Scopes(firsts, voice)

    names = np.flatnonzero((script["person"] >= 0) & np.isin(script["site"], (Site.NAME, Site.NONE)))
    uses, line_uses = _uses(layout, names), _line_uses(layout, names)
    pull = np.bincount(script["person"][names], 1 - 0.9 * uses[:, 0] + 3 * line_uses[:, 0])
    candidates = np.argsort(-pull, kind="stable")[: min(_CANDIDATES, np.count_nonzero(pull))]
    people = np.r_[OUTSIDER, NAMELESS, candidates]
    is_candidate = script["person"][names, None] == people
    rows, slots = np.nonzero(is_candidate)
    counts = np.zeros((len(firsts), len(people), len(USES) + len(LINE_USES)), dtype=np.float32)
    blocks = np.searchsorted(firsts, names[rows], side="right") - 1
    np.add.at(counts, (blocks, slots), np.hstack([uses, line_uses])[rows])

    used = scopes.totals(counts[..., : len(USES)])
    slot_kinds = np.broadcast_to(np.eye(len(people), 2), (len(firsts), len(people), 2))
    shares = used / (used.max(axis=1, keepdims=True) + 1)
    persons = np.concatenate([slot_kinds, np.log1p(used) / 2, shares, scopes.lines(counts[..., len(USES) :])], axis=2)
    voices = scopes.totals(voice).reshape(len(firsts), len(SCOPES), len(VOICE))
    lengths = voices[..., :1] + 1
    rates = np.concatenate([np.log(lengths) / 8, np.sqrt(10 * voices[..., 1:] / lengths)], axis=2)
    inputs = {"persons": persons.astype(np.float32), "blocks": rates.reshape(len(firsts), -1).astype(np.float32)}
    return Blocks(inputs, firsts, people)


def _voice(layout: _Layout) -> np.ndarray:
    """VOICE, for each row."""
    sites, opens = layout.script["site"], layout.opens
    return np.stack(
        [
            np.ones_like(opens),
            ~layout.is_narrated,
            sites == Site.NARRATOR,
            layout.among(*SECOND_PERSON) & layout.is_narrated,
            (sites == Site.PRONOUN) & layout.is_narrated,
            opens & layout.is_mine,
            opens & layout.is_line,
            opens & layout.is_heading,
            opens & layout.has_writing_word,
        ]
    )


def _uses(layout: _Layout, names: Integers) -> np.ndarray:
    """USES, for each name."""

    def at(column: np.ndarray, steps: int = 0) -> np.ndarray:
        found: np.ndarray = shifted(column, steps)[names]
        return found

    is_pause, is_verb = ~layout.is_word, speech_verbs(layout.vocabulary)[layout.words]
    is_told, is_spoken = at(layout.is_narrated & ~layout.is_line), ~at(layout.is_narrated)
    is_dear = at(layout.cue("greeting"), -1)
    is_called = is_spoken & (at(is_pause, -1) | is_dear) & at(is_pause, 1)
    mine = layout.is_mine[layout.opens]
    is_mine, is_beside = at(layout.is_mine), (shifted(mine, -1) | shifted(mine, 1))[layout.paragraphs[names]]
    says_name = at(layout.cue("being"), -1) & at(layout.cue("naming"), -2)
    return np.column_stack(
        [
            is_told,
            is_told & (at(is_verb, -1) | at(is_verb, 1)),
            is_called,
            is_called & is_beside & ~is_mine,
            is_called & is_mine,
            is_spoken & ~is_called,
            is_spoken & ~is_called & is_mine,
            says_name & (is_told | is_mine),
            is_told & is_dear,
        ]
    )


def _line_uses(layout: _Layout, names: Integers) -> np.ndarray:
    """LINE_USES, for each name."""
    others = layout.is_word & (layout.words != Sign.NAME) & ~layout.cue("unit")
    columns = [
        layout.is_line,
        layout.total(others) <= layout.is_heading,  # but for a chapter's number
        layout.is_heading,
        shifted(layout.cue("owner"), 1),
        shifted(layout.cue("recipient"), 1),
        shifted(layout.cue("recipient"), -1),
        shifted(layout.cue("sender"), -1),
        shifted(layout.cue("greeting"), -1),
        layout.has_writing_word,
        shifted(layout.among(","), -1) | shifted(layout.among(","), -2),
        shifted(layout.among(",", ":", "—"), 1),
    ]
    return np.column_stack([column[names] & layout.is_line[names] for column in columns])


class _Scopes:
    """Spreads each block's counts over the blocks that they bear on."""

    def __init__(self, firsts: Integers, voice: np.ndarray) -> None:
        self._near = np.searchsorted(firsts, firsts - _PAGES), np.searchsorted(firsts, firsts + _PAGES)
        self._opens_chapter = voice[:, VOICE.index("chapter")] > 0
        self._opens_chapter[0] = True
        self._chapters = np.cumsum(self._opens_chapter) - 1
        # Only where somebody says "I" does a name's use tell whether it is theirs.
        first_person = self._by_chapter(voice[:, VOICE.index("first_person")])
        narrated = self._by_chapter(voice[:, VOICE.index("length")] - voice[:, VOICE.index("spoken")])
        self._is_told = (100 * first_person / (narrated + 1)).clip(0.02, 1)

    def _by_chapter(self, counts: np.ndarray) -> np.ndarray:
        return np.add.reduceat(counts, np.flatnonzero(self._opens_chapter)).take(self._chapters, axis=0)

    def totals(self, counts: np.ndarray) -> np.ndarray:
        """Over each of SCOPES, side by side."""
        running = np.concatenate([np.zeros_like(counts[:1]), counts.cumsum(axis=0)])
        pages = running[self._near[1]] - running[self._near[0]]
        book = np.broadcast_to(np.einsum("b,b...->...", self._is_told, counts), counts.shape)
        return np.concatenate([counts, pages, self._by_chapter(counts), book], axis=-1)

    def lines(self, counts: np.ndarray) -> np.ndarray:
        """Over each of LINE_SCOPES, side by side."""
        blocks, has_name, flags = np.arange(len(counts)), counts.sum(axis=(1, 2)) > 0, counts.clip(max=1)
        announces = counts[..., _ANNOUNCING].sum(axis=(1, 2)) > 0
        last, announced = (np.maximum.accumulate(np.where(each, blocks, 0)) for each in (has_name, announces))
        following = np.minimum.accumulate(np.where(shifted(has_name, 1), blocks + 1, blocks[-1])[::-1])[::-1]
        heading = np.flatnonzero(self._opens_chapter)[self._chapters]
        book = np.broadcast_to(np.log1p(counts.sum(axis=0)) / 2, counts.shape)
        before, since, after = (
            flags[at] * np.where(self._chapters[at] == self._chapters, 1, elsewhere)[:, None, None]
            for at, elsewhere in ((last, 0), (announced, 0.3), (following, 0))
        )
        return np.concatenate([flags, before, since, after, flags[heading], book], axis=-1)
