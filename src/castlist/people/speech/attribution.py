"""Choose every turn's speaker at once, so that a tag anywhere in an exchange settles the turns around it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from castlist.doc.people import Character
from castlist.people.speech.clues import WEIGHTS, Stage
from castlist.people.speech.referents import Referent
from castlist.people.speech.turns import Turn

_BEAM = 10


class _Path(NamedTuple):
    score: float
    speaker: str
    partner: str  # the last other speaker
    earlier: "_Path | None"


def attribute(
    turns: Sequence[Turn],
    referents: Sequence[Referent],
    characters: Mapping[str, Character],
    pinned: Mapping[Turn, str],
) -> list[str]:
    """Each turn's speaker. `referents` are the narration's, with a narrator's "I" given as a name."""
    tags = Counter(turn.tag.word for turn in turns if turn.tag and turn.tag.kind == "name")
    stage = Stage(referents, characters, tags)
    beam = [_Path(0, "", "", None)]
    for index, turn in enumerate(turns):
        stage.advance(turn)
        known = pinned.get(turn) or (turn.tag.word if turn.tag and turn.tag.kind == "name" else None)
        near = turns[max(0, index - 1) : index], turns[index + 1 : index + 3]
        in_play = {who for path in beam[:3] for who in (path.speaker, path.partner) if who}
        scores = {known: 0.0} if known else stage.scores(turn, *near, in_play)
        beam = _extend(beam, scores, turn, runs_on=index > 0 and turns[index - 1].runs_on and turn.gap < 6)
        stage.note(turn.called, turn.end, 0.7)
    speakers, path = [], beam[0]
    while path.earlier is not None:
        speakers.append(path.speaker)
        path = path.earlier
    return speakers[::-1]


def _extend(beam: Sequence[_Path], scores: Mapping[str, float], turn: Turn, *, runs_on: bool) -> list[_Path]:
    w = WEIGHTS
    closeness = math.exp(-turn.gap / w.narration_reach)
    same = w.same_runs_on if runs_on else w.same_speaker * closeness + w.same_after_narration * (1 - closeness)
    alternation = w.alternation * math.exp(-turn.gap / w.alternation_reach)
    best: dict[tuple[str, str], _Path] = {}
    for path in beam:
        for speaker, score in scores.items():
            is_same = speaker == path.speaker
            total = path.score + score + (same if is_same else alternation if speaker == path.partner else 0)
            state = speaker, path.partner if is_same else path.speaker
            if state not in best or total > best[state].score:
                best[state] = _Path(total, *state, path)
    return nlargest(_BEAM, best.values(), key=lambda path: path.score)
