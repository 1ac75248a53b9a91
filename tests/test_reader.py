"""The reader's inputs, its windows, and what keeps a model and the code together."""

import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import book_of, name_model, run

import castlist
from castlist.models.library import Models
from castlist.models.tasks import Task
from castlist.people.cast import find_cast
from castlist.people.reader.model import Reader, windows_over
from castlist.people.reader.script import Site, write_script
from castlist.people.reader.tags import find_tags
from castlist.people.reader.vocabulary import Sign
from castlist.people.reader.windows import SITES
from castlist.relations.pairs.features import FEATURES, describe_pairs


def script_of(text):
    book, vocabulary = book_of(text), Models().load(Task.READER, Reader).vocabulary
    return book, write_script(book, find_cast(book, name_model()), vocabulary), vocabulary


def test_the_script_has_a_site_for_each_word_that_may_mean_somebody():
    book, script, _ = script_of(
        '"I saw a man and the old doctor, ma\'am," said Mr. Pell. I told her father of Mr. Pell.'
    )
    sites = [(book.text[row["start"] : row["end"]], Site(row["site"])) for row in script[script["site"] > 0]]
    assert sites[0][1] == Site.QUOTATION
    assert sites[1:] == [
        *(("doctor", Site.NOUN), ("Mr. Pell", Site.NAME), ("I", Site.NARRATOR)),
        *(("her", Site.PRONOUN), ("father", Site.NOUN), ("Mr. Pell", Site.NAME)),
    ]


def test_the_spelling_of_a_name_and_the_style_of_the_marks_do_not_reach_the_reader():
    one = script_of('"Go," said Mr. Pell. "Now," said Mr. Pell.')[1]
    other = script_of("‘Go,’ said Mr. Oyelaran. ‘Now,’ said Mr. Oyelaran.")[1]
    assert one[["word", "site", "title", "person"]].tolist() == other[["word", "site", "title", "person"]].tolist()


def test_a_tag_is_a_name_beside_a_verb_of_speaking():
    book, script, vocabulary = script_of(
        '"One," said Mr. Pell.\n\n"Two," Mr. Pell whispers.\n\nMr. Pell said, "Three."\n\n'
        '"Four," said Mr. Pell\'s wife.\n\n"Five." Mr. Pell left.'
    )
    tagged, _ = find_tags(script, vocabulary)
    assert [book.text[row["start"] : row["end"] - 1] for row in script[tagged]] == ["One", "Two", "Three"]


@given(st.lists(st.sampled_from(['"', "'", "—", "\n\n", "she", "Mr. Pell", "said", "I", ":", "Go", "é"]), max_size=50))
def test_a_script_is_in_order_and_closes_each_quotation(pieces):
    book, script, _ = script_of("It was the end of the day. " + " ".join(pieces))
    marks = np.isin(script["word"], (Sign.OPEN, Sign.OPEN_UNMARKED)).astype(int)
    marks -= np.isin(script["word"], (Sign.CLOSE, Sign.RUN_ON))
    assert (np.diff(script["start"]) >= 0).all()
    assert marks[marks != 0].tolist() == [1, -1] * len(book.quotations)


@given(st.integers(0, 5 * SITES))
def test_the_windows_answer_each_site_once(sites):
    windows = list(windows_over(sites))
    assert [first + index for first, kept in windows for index in range(SITES)[kept]] == list(range(sites))


def test_the_answers_do_not_depend_on_the_threads(sample, analysis):
    stages = castlist.Stages(threads=3)
    book = stages.read(sample)
    cast, quotes = stages.speech(book, stages.cast(book))
    assert (cast.mentions, quotes) == (analysis.mentions, analysis.quotes)


def test_the_pair_models_features_are_all_named(sample):
    stages = castlist.Stages()
    book = stages.read(sample)
    features = describe_pairs(stages.survey(book, *stages.speech(book, stages.cast(book))))
    person, direction, pair, claim = map(len, FEATURES.values())
    assert (features.general.shape[-1], features.claimed.shape[-1]) == (2 * (person + direction) + pair, claim)


@pytest.mark.parametrize(
    ("task", "change", "option"),
    [
        ("reader", lambda manifest: manifest["features"]["site"].reverse(), "--stretches"),
        ("pairs", lambda manifest: manifest.pop("features"), "--trees"),  # as the first release wrote it
    ],
)
def test_a_model_of_other_features_is_refused_with_the_command_for_a_new_one(sample, tmp_path, task, change, option):
    folder = shutil.copytree(Models().folder(Task(task)), tmp_path / "models" / task)
    manifest = json.loads((folder / "model.json").read_bytes())
    change(manifest)
    (folder / "model.json").write_text(json.dumps(manifest))
    result = run("analyze", sample, "--out", tmp_path / "out", "--models", folder.parent)
    assert result.exit_code == 1
    assert f"castlist train NOVELS --out {folder.parent} --only {task} {option}" in result.stderr
