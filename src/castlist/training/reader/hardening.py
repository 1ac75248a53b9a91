"""Changes to a sample that take away its easy clues, so that a reader who knows it by heart has to read it."""

from dataclasses import replace

import numpy as np

from castlist.english.pronouns import FORMS
from castlist.people.reader.script import Script, Site, known_mentions, shifted
from castlist.people.reader.tags import speech_verbs
from castlist.people.reader.vocabulary import Sign, Vocabulary
from castlist.people.reader.windows import GENDERS, People
from castlist.training.reader.samples import Sample

_SCENE_PARAGRAPHS = (4, 16)


def with_true_genders(sample: Sample, vocabulary: Vocabulary) -> None:
    """Where the labelled pronouns contradict the cast, the gender becomes unknown, so that one can be trusted."""
    rows, genders = sample.rows, sample.people.genders
    for gender in ("female", "male"):
        meant = rows["answer"][vocabulary.among(FORMS[gender])[rows["word"]] & (rows["answer"] >= 0)]
        genders[meant[genders[meant] != GENDERS.index(gender)]] = 0


def with_missing_turns(sample: Sample, vocabulary: Vocabulary, rng: np.random.Generator) -> Sample:
    """Without some of the turns that come before a "she said", so that the tag and not the order gives the speaker."""
    rows, words = sample.rows, sample.rows["word"]
    paragraphs = np.cumsum(words == Sign.PARAGRAPH)
    is_tag = vocabulary.among(("she", "he"))[words] & shifted(words == Sign.CLOSE, -1)
    is_tag &= shifted(speech_verbs(vocabulary)[words], 1)
    has_tag, has_speech = (np.bincount(paragraphs, flags) > 0 for flags in (is_tag, rows["site"] == Site.QUOTATION))
    is_dropped = has_speech & shifted(has_tag, 1) & (rng.random(len(has_tag)) < 0.5)
    return replace(sample, rows=rows[~is_dropped[paragraphs]])


def as_short_story(sample: Sample, rng: np.random.Generator) -> Sample:
    """A few of its paragraphs, as if they were the whole book. Nothing is asked of somebody whom they do not name."""
    rows = sample.rows
    paragraphs, labelled = np.cumsum(rows["word"] == Sign.PARAGRAPH), np.flatnonzero(rows["weight"] > 0)
    if not len(labelled):
        return sample
    length = rng.integers(*_SCENE_PARAGRAPHS)
    first = paragraphs[rng.choice(labelled)] - rng.integers(length)
    scene: Script = rows[(paragraphs >= first) & (paragraphs < first + length)]
    scene["weight"][(scene["answer"] >= 0) & ~np.isin(scene["answer"], known_mentions(scene)["person"])] = 0
    people = People.counted(sample.people.genders, sample.people.titles, scene)
    return Sample(sample.book, scene, sample.around[:0], people)
