"""The reader's inputs for a few pages: their words, their sites, and the people who may be meant there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from castlist.doc.people import Character
from castlist.doc.spans import Integers
from castlist.people.reader.script import OUTSIDER, UNKNOWN, Script, Site, known_mentions, shifted, title_numbers
from castlist.people.reader.vocabulary import Sign, Vocabulary

SITES = 192  # in a window
SLOTS = 12  # for people; the first is for whoever has none
TITLES = 3  # of a person
GENDERS = (None, "female", "male")
SITE_FEATURES = (
    "gap",
    "length",
    "narration_before",
    "paragraph_length",
    "opens_paragraph",
    "opens_turn",
    "goes_on",
    "is_known",
)
SLOT_FEATURES = (
    *("is_outsider", "gender_unknown", "is_female", "is_male", "is_narrator", "book_share", "narrated_share"),
    *("narrated_here", "spoken_here", "narrated_just_before", "spoken_just_before", "named_before", "named_after"),
)
SHAPES = 2 * 3 * len(GENDERS)  # of a word: spoken or not, its capitals, and the gender of its person
REACH = 40_000  # characters on each side of a window, in which names still count
_NEAR, _FAR = 1500, 8000  # characters over which a name's pull fades
# Who gets a slot: a logistic regression, on the labelled stretches, of being meant in a window on the roots of the
# last six SLOT_FEATURES and on the book's share. It leaves 1.2% of the answers without a slot.
_PULLS = np.array([1.99, 2.07, 0.51, 0.38, 0.03, 0.34, 1.41])
_PADDING = 16  # words, which is more than the network sees on one side

Floats = NDArray[np.float32]
Inputs = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class People:
    """What the whole book says of each."""

    genders: Integers  # indexes of GENDERS
    titles: Integers  # person x TITLES, as words
    book_share: Floats
    narrated_share: Floats

    @classmethod
    def of(cls, characters: Sequence[Character], script: Script, vocabulary: Vocabulary) -> Self:
        titles = np.zeros((len(characters), TITLES), dtype=np.int64)
        for row, character in zip(titles, characters, strict=True):
            own = title_numbers(list(character.aliases), vocabulary)[:TITLES]
            row[: len(own)] = own
        genders = np.array([GENDERS.index(character.gender) for character in characters], dtype=np.int64)
        return cls.counted(genders, titles, script)

    @classmethod
    def counted(cls, genders: Integers, titles: Integers, script: Script) -> Self:
        """With their shares of the script's names."""
        names = script[script["site"] == Site.NAME]
        counts = np.bincount(names["person"], minlength=len(genders))
        narrated = np.bincount(names["person"], ~names["is_spoken"], len(genders))
        return cls(
            genders=genders,
            titles=titles,
            book_share=(np.log((counts + 1) / (counts.max(initial=0) + 1)) / 4).astype(np.float32),
            narrated_share=((narrated + 1) / (counts + 2)).astype(np.float32),
        )


@dataclass(frozen=True, eq=False)
class Window:
    inputs: Inputs
    sites: Integers  # their rows
    people: Integers  # the person of each slot that is in use

    def slots_of(self, people: np.ndarray) -> Integers:
        slots = (people[:, None] == self.people).argmax(axis=1)
        return np.where(people == UNKNOWN, UNKNOWN, slots)


def site_rows(sites: Integers, first: int, count: int, length: int) -> slice:
    """The rows from just after the site before index `first` to just before the one after the next `count`."""
    return slice(sites[first - 1] + 1 if first else 0, sites[first + count] if first + count < len(sites) else length)


def make_window(rows: Script, around: Script, people: People) -> Window:
    """`rows` has at most SITES sites. `around` has the rows before and after it whose person is known."""
    sites = np.flatnonzero(rows["site"])
    chosen, slot_features = _choose_people(rows, around, people)
    window = Window({}, sites, np.r_[OUTSIDER, chosen])
    lasts = _last_rows(rows, sites)
    genders = np.r_[people.genders, 0, 0][rows["person"]] * (rows["site"] == Site.NAME)
    shapes = rows["is_spoken"] + 2 * rows["capitals"] + 6 * genders
    features, positions = _describe_sites(rows, sites, lasts)
    words = len(rows) + _PADDING
    window.inputs.update(
        words=padded(rows["word"].astype(np.int64), words),
        shapes=padded(shapes, words),
        spans=padded(np.column_stack([sites, lasts]), SITES, words - 1),
        site_kinds=padded(rows["site"][sites].astype(np.int64), SITES),
        site_titles=padded(rows["title"][sites].astype(np.int64), SITES),
        site_features=padded(features, SITES),
        positions=padded(positions, SITES),
        known=padded(window.slots_of(rows["person"][sites]), SITES, 0),
        slot_features=padded(slot_features, SLOTS),
        slot_titles=padded(np.vstack([np.zeros((1, TITLES), dtype=np.int64), people.titles[chosen]]), SLOTS),
    )
    return window


def _choose_people(rows: Script, around: Script, people: People) -> tuple[Integers, Floats]:
    """Those who are named most in and near the window, and the features of each slot."""
    named = np.concatenate([known_mentions(rows), around])
    near, index = np.unique(named["person"], return_inverse=True)
    before, after = rows["start"][0] - named["start"], named["start"] - rows["start"][-1]
    is_here, is_spoken = (before <= 0) & (after <= 0), named["is_spoken"]

    def total(weights: np.ndarray) -> np.ndarray:
        return np.bincount(index, weights, len(near))

    just_before = (before > 0) * np.exp(-abs(before) / _NEAR)
    counts = [
        total(is_here & ~is_spoken),
        total(is_here & is_spoken),
        total(just_before * ~is_spoken),
        total(just_before * is_spoken),
        total((before > 0) * np.exp(-abs(before) / _FAR)),
        total((after > 0) * np.exp(-abs(after) / _FAR)),
    ]
    pull = _PULLS @ np.vstack([np.sqrt(counts), people.book_share[near]])
    best = np.argsort(-pull, kind="stable")[: SLOTS - 1]
    chosen = near[best].astype(np.int64)
    features = np.column_stack(
        [
            np.zeros(len(best)),
            np.eye(len(GENDERS))[people.genders[chosen]],
            total((named["site"] == Site.NARRATOR) * (is_here + just_before))[best].clip(max=1),
            people.book_share[chosen],
            people.narrated_share[chosen],
            np.log1p(counts).T[best] / 2,
        ]
    )
    return chosen, np.vstack([np.eye(1, len(SLOT_FEATURES)), features]).astype(np.float32)


def _last_rows(rows: Script, sites: Integers) -> Integers:
    """A quotation's closing mark, and for any other site its own row."""
    closes = np.r_[np.flatnonzero(np.isin(rows["word"], (Sign.CLOSE, Sign.RUN_ON))), len(rows) - 1]
    return np.where(rows["site"][sites] == Site.QUOTATION, closes[np.searchsorted(closes, sites)], sites)


def _describe_sites(rows: Script, sites: Integers, lasts: Integers) -> tuple[Floats, Floats]:
    """SITE_FEATURES; and each site's place, counted in sites, in paragraphs and in paragraphs with speech."""
    paragraph_of_row = np.cumsum(rows["word"] == Sign.PARAGRAPH)
    paragraphs, is_quotation = paragraph_of_row[sites], rows["site"][sites] == Site.QUOTATION
    opens_turn = np.zeros(len(sites), dtype=bool)
    opens_turn[is_quotation] = np.diff(paragraphs[is_quotation], prepend=-1) > 0
    goes_on = np.zeros(len(sites), dtype=bool)
    goes_on[is_quotation] = shifted(rows["word"][lasts[is_quotation]] == Sign.RUN_ON, -1)
    narration = np.cumsum(~rows["is_spoken"])[sites]
    narration_at_quotation = np.maximum.accumulate(np.r_[0, narration * is_quotation])[:-1]
    lengths = [
        np.diff(sites, prepend=0),
        lasts - sites,
        narration - narration_at_quotation,
        np.bincount(paragraph_of_row)[paragraphs],
    ]
    flags = [np.diff(paragraphs, prepend=-1) > 0, opens_turn, goes_on, rows["person"][sites] != UNKNOWN]
    turns = np.cumsum(np.bincount(paragraphs, is_quotation) > 0)[paragraphs]
    features = np.column_stack([*(np.log1p(lengths) / 2 - 1), *flags])
    positions = np.column_stack([np.arange(len(sites)), paragraphs, turns])
    return features.astype(np.float32), positions.astype(np.float32)


def padded(table: np.ndarray, length: int, filling: int = 0) -> np.ndarray:
    padded = np.full((length, *table.shape[1:]), filling, dtype=table.dtype)
    padded[: len(table)] = table
    return padded
