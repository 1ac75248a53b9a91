"""Any story goes through the whole pipeline, is saved, and comes back with findings that fit its text."""

import tempfile
from dataclasses import fields

from hypothesis import given, settings
from hypothesis import strategies as st
from support import PROSE, run

import castlist
from castlist.views.tables import TABLES

NAMES = ["Ada Finch", "Ada", "Mrs. Finch", "Miss Finch", "Mr. Rook", "Owen Rook", "Owen", "Mrs. Rook", "Zoë", "ADA"]
NAMES += ["the Captain", "Aunt Bea", "Dr. van Dale", "I", "she", "he", "Mother"]
TIES = ["mother", "father", "sister", "son", "wife", "husband", "cousin", "uncle", "stepmother", "friend", "enemy"]
SENTENCES = [
    '"Come in, {b}," said {a}.',
    '"I hate you, {b}, you cruel wretch," cried {a}.',
    '"My dear {tie}, I love you," {a} said to {b}.',
    '"Is it late?"',
    '"And then {a} went away',
    "{a} was the {tie} of {b}.",
    "{a} and her {tie} walked with {b}, and he took her arm.",
    "{a} was engaged to {b}.",
    "That spring {a} married {b}.",
    "{a}, now {b}, smiled at him.",
    "{a}",
    PROSE,
]
HEADINGS = ["CHAPTER {n}", "CHAPTER {n}. In Which He Meets Her {tie}", "CHAPTER {n}. {a} and {b}", "* * *"]


def filled(forms):
    words = {"a": st.sampled_from(NAMES), "b": st.sampled_from(NAMES), "tie": st.sampled_from(TIES)}
    return st.builds(str.format, st.sampled_from(forms), n=st.just("{n}"), **words)


paragraphs = st.lists(filled(SENTENCES), min_size=1, max_size=3).map(" ".join)
chapters = st.tuples(filled(HEADINGS), st.lists(paragraphs, min_size=2, max_size=8).map("\n\n".join)).map("\n\n".join)
stories = st.lists(chapters, min_size=1, max_size=5).map(
    lambda each: "\n\n".join(f"{chapter.format(n=n)}\n\n{PROSE.lower()}" for n, chapter in enumerate(each, 1))
)
choices = st.builds(
    castlist.Settings,
    method=st.sampled_from(["default", "wording", "paper"]),
    stories=st.booleans(),
    headings=st.sampled_from([None, "[A-Z]", '"']),
    slice_length=st.sampled_from([None, 200]),
    tracked=st.sampled_from([12, 1]),
    full_text=st.booleans(),
)


def assert_sound(analysis):
    ids, chapters = {each.id for each in analysis.characters}, set(range(len(analysis.chapters)))
    assert {each.character for each in analysis.mentions} == ids
    assert {each.speaker for each in analysis.quotes} <= {None, *ids}
    for tie in (tie for relation in analysis.relations for tie in relation.history):
        assert tie.a != tie.b
        assert {tie.a, tie.b} <= ids
        assert set() < set(tie.chapters) <= chapters
        assert tie.known_from in chapters
        assert all(0 <= each.start < each.end <= len(analysis.text) for each in tie.evidence)
    assert {each.chapter for each in (*analysis.interactions, *analysis.tones, *analysis.turning_points)} <= chapters


@settings(max_examples=30)
@given(stories, choices)
def test_any_story_is_analysed_saved_and_loaded(text, chosen):
    with tempfile.TemporaryDirectory() as folder:
        try:
            analysis = castlist.analyze(text=text, out=folder, settings=chosen)
        except castlist.CastlistError as error:
            if chosen.headings and "heading" in str(error):
                return
            raise
        loaded = castlist.load(folder)
        assert run("cast", folder).exit_code == 0
        for relation in loaded.relations[:2]:
            assert run("pair", folder, relation.a, relation.b).exit_code == 0
    assert_sound(analysis)
    assert all(f.name == "vectors" or getattr(loaded, f.name) == getattr(analysis, f.name) for f in fields(analysis))
    assert all(loaded.table(name).equals(analysis.table(name)) for name in TABLES)


def test_a_pronoun_in_a_heading_dates_no_tie():
    meeting = '"Come in," said Mrs. Finch.\n\n"I will," said Mr. Rook.\n\nMrs. Finch sat down beside Mr. Rook.'
    headings = ["CHAPTER I", "CHAPTER II. She Waits for Him", "CHAPTER III"]
    text = "\n\n".join(
        f"{heading}\n\n{body}" for heading, body in zip(headings, [meeting, meeting, PROSE], strict=True)
    )
    assert castlist.analyze(text=text).relation("Mrs. Finch", "Mr. Rook").chapters == (0, 1)
