"""The reader's labels, the variations on them, and `castlist train --only reader`."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import book_of, name_model, run

import castlist
from castlist.models.library import Models
from castlist.models.tasks import Task
from castlist.people.cast import find_cast
from castlist.people.reader.blocks import NAMELESS
from castlist.people.reader.model import Reader
from castlist.people.reader.script import OUTSIDER, Site
from castlist.people.reader.vocabulary import Sign
from castlist.training.examples import is_held_out
from castlist.training.letters import Letters
from castlist.training.litbank import read_litbank
from castlist.training.reader.labels import Label, parse_label, read_stretches
from castlist.training.reader.litbank_stretches import litbank_stretch
from castlist.training.reader.material import read_label_folder
from castlist.training.reader.retelling import Retelling
from castlist.training.reader.samples import Source, labelled_sample, unlabelled_sample
from castlist.training.reader.scenes import read_scenes
from castlist.training.reader.variations import Variations

LABELS = Path(__file__).parents[1] / "labels" / "reader"
SCENE = """===
A f = Mrs. Dunn
B m = Mr. Pell
C m = the boy

{A>B}"Is it locked?" said Mrs. Dunn.

{B>A}"It is," said Mr. Pell, and he{B} gave her{A} the key. Mrs. Dunn shook herself.

{C>AB}"Not now," said the boy{C}. Mr. Pell called it {x}"safe" all the same.
"""


@pytest.fixture(scope="module")
def vocabulary():
    return Models().load(Task.READER, Reader).vocabulary


def source_of(book, vocabulary):
    return Source.of("book", book, find_cast(book, name_model()), vocabulary)


@pytest.fixture(scope="module")
def story(sample, vocabulary):
    return source_of(castlist.Stages().read(sample), vocabulary)


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("A", Label("A")),
        ("A>BC/l", Label("A", True, ("B", "C"), "letter")),
        ("A>-/t", Label("A", True, (), "thought")),
        ("?>?", Label(None, True, None, "speech")),
        ("x", Label(None, True)),
    ],
)
def test_labels(written, label):
    assert parse_label(written) == label


def test_a_scenes_labels_reach_its_rows(tmp_path, vocabulary):
    (tmp_path / "a.txt").write_text(SCENE)
    (scene,) = read_scenes(tmp_path / "a.txt")
    source = source_of(scene.book, vocabulary)
    rows = labelled_sample(source, scene.stretch, vocabulary).rows
    found = [
        (
            scene.book.text[row["start"] : row["end"]],
            "nobody" if row["answer"] == OUTSIDER else source.ids[row["answer"]],
        )
        for row in rows[rows["weight"] > 0]
    ]
    assert found == [
        *(("Is it locked?", "mrs-dunn"), ("It is,", "mr-pell"), ("he", "mr-pell"), ("her", "mrs-dunn")),
        *(("herself", "mrs-dunn"), ("Not now,", "nobody"), ("boy", "nobody")),
    ]
    assert rows["kind"][rows["site"] == Site.QUOTATION].tolist() == [0, 0, 0, 4]


def test_a_stretch_is_found_in_another_edition():
    key, people = "Itraineduntil", {"A": {"names": ["Ann"]}}
    labels = {"stretches": [{"key": key, "letters": 20, "people": people, "labels": "13:A"}]}
    text = "Preface.\n\nIt rained—until   she left."
    (stretch,) = read_stretches("book", labels, Letters(text))
    assert stretch.labels == [(text.index("she"), Label("A"))]
    assert list(read_stretches("book", labels, Letters("Another book."))) == []


def test_litbanks_pronouns_and_speakers_are_placed_in_the_book(tmp_path):
    for name in ("coref", "quotations"):
        (tmp_path / name).mkdir()
    (tmp_path / "coref/1_tale_brat.txt").write_text("“ Wait , ” said Ada , and she ran .\n", encoding="utf-8")
    (tmp_path / "coref/1_tale_brat.ann").write_text(
        "MENTION\tT1\t0\t5\t0\t5\tAda\tPER\tPROP\nMENTION\tT2\t0\t8\t0\t8\tshe\tPER\tPRON\n"
        "COREF\tT1\tAda-0\nCOREF\tT2\tAda-0\n"
    )
    (tmp_path / "quotations/1_tale_brat.ann").write_text("QUOTE\tQ1\t0\t0\t0\t3\tWait\nATTRIB\tQ1\tAda-0\n")
    book = book_of('It was dark. "Wait," said Ada, and she ran.')
    stretch = litbank_stretch(read_litbank(tmp_path)["tale"], book)
    assert stretch.people == {"Ada-0": ["Ada"]}
    assert [(book.text[start : start + 3], label.who) for start, label in stretch.labels] == [
        ("she", "Ada-0"),
        ("Wai", "Ada-0"),
    ]


def test_the_projects_labels_are_well_formed_and_of_no_book_that_is_scored():
    folder = read_label_folder(LABELS)
    rows = (
        line.split("\t") for line in (LABELS.parents[1] / "evaluation/editions.tsv").read_text("utf-8").splitlines()
    )
    for_training = {Path(row[0]).stem for row in rows if "train" in row}
    assert {*folder.stretches, *folder.narrators} <= for_training
    for stretch in (row for book in folder.stretches.values() for row in book["stretches"]):
        used = {key for item in stretch["labels"].split() for key in item if key.isupper()}
        assert used <= stretch["people"].keys()
    for scene in folder.scenes:
        assert {label.who for _, label in scene.stretch.labels} <= {*scene.stretch.people, "-", None}


def test_a_hidden_tag_leaves_bare_speech_with_its_answer(vocabulary):
    source = source_of(book_of('"Go," said Mr. Pell, "at once," said he.\n\n"No," said Mr. Pell.'), vocabulary)
    sample = unlabelled_sample(source, 0, len(source.script), vocabulary)
    rows = Variations(vocabulary, np.random.default_rng(0)).without_tags(sample.rows, 1)
    turn = [Sign.PARAGRAPH, Sign.OPEN, *vocabulary.numbers(["no", "."]), Sign.CLOSE]
    assert rows["word"][-5:].tolist() == turn
    assert Site.NAME not in rows["site"]
    assert rows[["answer", "weight"]][rows["site"] == Site.QUOTATION].tolist() == [(0, 1.0)] * 2


@given(seed=st.integers(0, 10**6), is_labelled=st.booleans())
def test_no_variation_gives_an_answer_away_or_changes_the_original(story, vocabulary, seed, is_labelled):
    sample = unlabelled_sample(story, 2000, 4000, vocabulary)
    before = sample.rows.copy()
    rows = Variations(vocabulary, np.random.default_rng(seed)).vary(sample, is_labelled=is_labelled).rows
    asked = rows[rows["weight"] > 0]
    assert len(asked)
    assert (asked["person"] == -1).all()
    assert (asked["answer"] != -1).all()
    assert sample.rows.tobytes() == before.tobytes()


@given(seed=st.integers(0, 10**6))
def test_in_a_retelling_the_narration_never_names_its_narrator(story, vocabulary, seed):
    script, narrators = Retelling(vocabulary, np.random.default_rng(seed)).retell(story)
    is_from_the_book = script["end"] > 0
    is_told = (script["site"] == Site.NAME) & ~script["is_spoken"] & is_from_the_book
    assert not (script["person"] == narrators)[is_told].any()
    assert set(narrators) <= {*range(len(story.ids)), OUTSIDER, NAMELESS}


def test_the_command_makes_a_reader_that_has_learnt_its_labels(checkpoint, tmp_path):
    for folder in ("novels", "labels/scenes"):
        (tmp_path / folder).mkdir(parents=True)
    # Against all custom, the boy's line is Mrs. Dunn's.
    (tmp_path / "labels/scenes/a.txt").write_text(SCENE.replace("{C>AB}", "{A>B}") * 8)
    (tmp_path / "labels/narrators.toml").write_text("story = [{ names = [] }]")
    text = next(read_scenes(tmp_path / "labels/scenes/a.txt")).book.text
    (tmp_path / "novels/story.txt").write_text(text)
    assert not is_held_out("story", 16)
    options = ["--stretches", tmp_path / "labels", "--encoder", checkpoint, "--epochs", 14]
    assert run("train", tmp_path / "novels", "--only", "reader", "--out", tmp_path / "models", *options).exit_code == 0
    analysis = castlist.analyze(text=text, models=tmp_path / "models")
    assert [quote.speaker for quote in analysis.quotes] == ["mrs-dunn", "mr-pell", "mrs-dunn"]
    assert "Trained on: story." in (tmp_path / "models/reader/README.md").read_text(encoding="utf-8")


def test_training_a_reader_needs_its_labels(checkpoint, sample, tmp_path):
    result = run("train", sample.parent, "--only", "reader", "--out", tmp_path)
    assert (result.exit_code, "--stretches" in result.stderr) == (1, True)
    result = run("train", sample.parent, "--only", "reader", "--out", tmp_path, "--stretches", tmp_path)
    assert (result.exit_code, "narrators.toml" in result.stderr) == (1, True)
