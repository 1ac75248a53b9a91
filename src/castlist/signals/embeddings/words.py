"""The words behind a trajectory."""

import numpy as np

from castlist.change_points import Series
from castlist.signals.embeddings.compass import Matrix
from castlist.signals.embeddings.space import Space, unit

_FEWEST_USES = 2  # near the subject
_CLEAR, _PLACES = 2, 5  # standard deviations; places kept


def describing_words(space: Space, word: int, at: int | None) -> Series:
    """For each word, by how many standard deviations it is near the subject more often than by chance."""
    around = space.neighbours(np.flatnonzero((space.corpus.words == word) & (at is None or space.homes == at)))
    uses = np.bincount(around.indices[around.data > 0], minlength=len(space.frequencies))
    expected = uses.sum() * space.frequencies / space.frequencies.sum()
    scores: Series = (uses - expected) / np.sqrt(expected + 1) * (uses >= _FEWEST_USES) * space.corpus.is_telling
    return scores


def driving_words(space: Space, word: int, then: int, now: int) -> Series:
    """Each word's part in the move: positive for one that comes, negative for one that goes."""
    earlier, later = (
        _profile(space, np.flatnonzero((space.corpus.words == word) & (space.homes == at))) for at in (then, now)
    )
    shift = later - earlier
    parts = shift * (space.contexts @ unit(shift @ space.contexts))
    scores: Series = np.sign(shift) * parts.clip(0) / max(parts.sum(), 1e-12) * space.corpus.is_telling
    return scores


def change_beyond_noise(space: Space, word: int) -> float:
    """The distance between the first and the last half of the mentions, less that between halves taken in turns.

    The halves are of one size in both, so a rare character's noise does not pass for change.
    """
    places = np.flatnonzero(space.corpus.words == word)
    in_turns = np.unique(space.corpus.paragraphs[places], return_inverse=True)[1] % 2 == 0
    far = []
    for is_first in (np.arange(len(places)) < len(places) / 2, in_turns):
        first, second = (unit(_profile(space, places[side]) @ space.contexts) for side in (is_first, ~is_first))
        far.append(1 - float(first @ second))
    return max(0.0, far[0] - far[1])


def _profile(space: Space, places: np.ndarray) -> Matrix:
    sums = space.neighbours(places).sum(axis=0)
    shares: Matrix = sums / max(sums.sum(), 1e-12)
    return shares


def describing_places(space: Space, word: int, count: int) -> list[tuple[str, list[int]]]:
    """The best describing words of the whole book, each with the first few offsets at which it is near the subject."""
    scores, words = describing_words(space, word, None), space.corpus.words
    places = np.flatnonzero(words == word)
    near, is_near = space.window(places)
    near = np.unique(near[is_near])
    return [
        (space.corpus.vocabulary[each], space.corpus.offsets[near[words[near] == each][:_PLACES]].tolist())
        for each in np.argsort(-scores, kind="stable")[:count].tolist()
        if scores[each] >= _CLEAR
    ]
