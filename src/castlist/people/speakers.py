"""The reader's answers for the quotations, as quotes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from castlist.doc.quotes import QUOTE_KINDS, Quote
from castlist.people.reader.model import Reading
from castlist.people.reader.script import UNKNOWN, Script, Site, shifted
from castlist.people.reader.tags import find_tags
from castlist.people.reader.vocabulary import Sign, Vocabulary

LEAST_SPEAKER = 0.4  # probability; below it the speaker is unknown
LEAST_ADDRESSEE = 0.4
_LEAST_KEPT = 0.1  # of the addressees' probabilities
_SHARPNESS = 4  # how much more a sure paragraph of a speech counts than a doubtful one


class _Answer(NamedTuple):
    """Probabilities."""

    speakers: Mapping[int, float]  # by person
    addressees: Mapping[int, float]
    kinds: Mapping[int, float]  # by the index in QUOTE_KINDS; the index after them is for no utterance


def find_quotes(script: Script, reading: Reading, ids: Sequence[str], vocabulary: Vocabulary) -> Iterator[Quote]:
    """Without the quotation marks around titles and cited words. A speaker who is in the script is a correction."""
    rows = np.flatnonzero(script["site"] == Site.QUOTATION)
    paragraphs, (_, tags) = np.cumsum(script["word"] == Sign.PARAGRAPH), find_tags(script, vocabulary)
    tagged = set(zip(paragraphs[tags].tolist(), script["person"][tags].tolist(), strict=True))
    quotations = zip(script[rows][["start", "end", "person"]].tolist(), paragraphs[rows].tolist(), strict=True)
    for ((start, end, given), paragraph), answer in zip(quotations, _answers(script, reading), strict=True):
        is_given = given != UNKNOWN
        if answer.kinds[len(QUOTE_KINDS)] >= 0.5 and not is_given:
            continue
        speaker, confidence = (given, 1.0) if is_given else max(answer.speakers.items(), key=itemgetter(1))
        is_known = speaker >= 0 and confidence >= LEAST_SPEAKER
        heard = sorted(answer.addressees.items(), key=itemgetter(1), reverse=True)
        addressees = {ids[who]: round(share, 2) for who, share in heard if share >= _LEAST_KEPT and 0 <= who != speaker}
        is_tagged = (paragraph, speaker) in tagged
        yield Quote(
            start,
            end,
            speaker=ids[speaker] if is_known else None,
            addressee=next((who for who, share in addressees.items() if share >= LEAST_ADDRESSEE), None),
            basis="correction" if is_given else None if not is_known else "tag" if is_tagged else "context",
            confidence=round(confidence, 3) if is_known else None,
            kind=QUOTE_KINDS[max(range(len(QUOTE_KINDS)), key=answer.kinds.__getitem__)],
            addressees=addressees,
        )


def _answers(script: Script, reading: Reading) -> Iterator[_Answer]:
    """For each quotation. A speech or a letter of several paragraphs, which may span windows, gets one answer."""
    is_quotation = script["site"] == Site.QUOTATION
    chosen = is_quotation[script["site"] > 0]
    tables = (table[chosen].tolist() for table in (reading.people, reading.meant, reading.addressed, reading.kinds))
    answers = [
        _Answer(
            _by_person(people, meant) if given == UNKNOWN else {given: 1.0},
            _by_person(people, addressed),
            dict(enumerate(kinds)),
        )
        for given, people, meant, addressed, kinds in zip(script["person"][is_quotation].tolist(), *tables, strict=True)
    ]
    goes_on = shifted(script["word"] == Sign.RUN_ON, -2) & shifted(script["word"] == Sign.PARAGRAPH, -1)
    speeches = np.cumsum(~goes_on[is_quotation]).tolist()
    for _, run in groupby(zip(speeches, answers, strict=True), key=itemgetter(0)):
        paragraphs = [answer for _, answer in run]
        yield from [_pooled(paragraphs)] * len(paragraphs) if len(paragraphs) > 1 else paragraphs


def _by_person(people: Sequence[int], probabilities: Sequence[float]) -> dict[int, float]:
    return {who: share for who, share in zip(people, probabilities, strict=True) if share}


def _pooled(answers: Sequence[_Answer]) -> _Answer:
    weights = [max(answer.speakers.values()) ** _SHARPNESS for answer in answers]
    total, sums = sum(weights), [defaultdict[int, float](float) for _ in _Answer._fields]
    for weight, answer in zip(weights, answers, strict=True):
        for own, probabilities in zip(sums, answer, strict=True):
            for key, probability in probabilities.items():
                own[key] += probability * weight / total
    return _Answer(*sums)
