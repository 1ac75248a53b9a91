"""`castlist train` from end to end, on tiny untrained checkpoints made here."""

import random
import re

import numpy as np
import pytest
from support import book_of, name_model
from typer.testing import CliRunner

import castlist
from castlist.cli.main import app
from castlist.models.classifier import OnnxClassifier
from castlist.people.cast import find_cast
from castlist.people.detection.name_model import LABELS
from castlist.training.examples import Example, is_held_out
from castlist.training.litbank_names import litbank_examples
from castlist.training.name_labels import label_names
from castlist.training.plan import Recipe
from castlist.training.surname_labels import label_relations

torch = pytest.importorskip("torch", reason="the train extra is not installed")


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_the_exported_model_has_learnt_what_it_was_taught(checkpoint, tmp_path, device):
    from castlist.training.export import export
    from castlist.training.finetune import finetune

    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no CUDA device")
    taught = {"river": {"other"}, "she": {"female"}, "he": {"male"}, "friend": {"female", "male"}}
    examples = [
        Example(word + " the" * length, frozenset(labels), "book", word)
        for word, labels in taught.items()
        for length in range(12)
    ]
    recipe = Recipe(str(checkpoint), layers=1, epochs=40, learning_rate=1e-2, longest_passage=16, batch_pieces=128)
    export(*finetune(examples, LABELS, recipe, torch.device(device)), LABELS, tmp_path)
    model = OnnxClassifier(tmp_path, LABELS)
    probabilities = model.probabilities(["river the", "she" + " the" * 99, "he", "friend the the"])
    assert probabilities[:3].argmax(axis=1).tolist() == [0, 1, 2]
    assert probabilities[3, 0] < 0.1
    assert np.allclose(model.probabilities(["he"]), probabilities[2], atol=0.02)  # Padding changes nothing.


@pytest.fixture
def novels(sample, tmp_path):
    """Two copies of the sample: the first is learnt from, and the second held out."""
    (tmp_path / "novels").mkdir()
    names = [f"book{number}" for number in range(30)]
    chosen = [next(name for name in names if is_held_out(name) == side) for side in (False, True)]
    for name in chosen:
        (tmp_path / "novels" / f"{name}.txt").write_bytes(sample.read_bytes())
    return tmp_path / "novels", *chosen


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_the_command_makes_the_models_and_analyze_uses_them(checkpoint, novels, sample, analysis, tmp_path):
    (folder, trained, held_out), models, trees = novels, tmp_path / "models", tmp_path / "trees.csv"
    trees.write_text(f"book,a,relation,b,tone\n{trained},Kate,sibling,Tom,2\n{trained},Silas,enemy,Tom,-2\n")
    options = ["--out", models, "--encoder", checkpoint, "--tagger", checkpoint, "--epochs", 1]
    run("train", folder, "--only", "paper", *options)  # with the shipped name model, which finds the true cast
    run("train", folder, "--only", "ties", *options)
    run("train", folder, "--only", "pairs", "--trees", trees, *options)
    run("train", folder, "--only", "names", *options)
    for task in ("names", "ties", "paper"):
        card = (models / task / "README.md").read_text(encoding="utf-8")
        assert f"Trained on: {trained}.\n\nHeld out: {held_out}." in card
        assert "| F1 |" in card
        assert str(checkpoint) not in card
    own = castlist.analyze(sample, models=models)
    assert set(own.models) == {"names", "reader", "ties", "pairs"}
    assert set(own.models.values()) & set(analysis.models.values()) == {analysis.models["reader"]}


def test_a_relation_is_learnt_from_labelled_sentences_and_found_in_a_new_book(checkpoint, tmp_path):
    rows = [f"{book},Ann,Bob,{row}" for book in "xy" for row in ("yes,Ann followed Bob.", "no,Ann saw Bob.")]
    (tmp_path / "Follower.csv").write_text("\n".join(["book,a,b,label,sentence", *rows * 12]))
    models, tuning = tmp_path / "models", ["--epochs", 40, "--learning-rate", 5e-3]
    run("train", "--labels", tmp_path / "Follower.csv", "--out", models, "--encoder", checkpoint, *tuning)
    assert "| follower | 100 ± 0 | 100 ± 0 | 100 ± 0 |" in (models / "own" / "README.md").read_text(encoding="utf-8")
    text = "Mr. Hale followed Mrs. Abbot. Mrs. Abbot saw Miss Finch. Miss Finch saw Mr. Hale."
    analysis = castlist.analyze(text=text, out=tmp_path / "out", models=models)
    (found,) = analysis.own_relations
    assert ({found.a, found.b}, found.type) == ({"mr-hale", "mrs-abbot"}, "follower")
    assert "Mr. Hale followed Mrs. Abbot." in (tmp_path / "out" / "own_relations.csv").read_text(encoding="utf-8")


def test_a_relation_is_learnt_from_labelled_pairs(checkpoint, novels, tmp_path):
    folder, *books = novels
    rows = [f"{book.upper()}.txt;{pair}" for book in books for pair in ("Kate;Will;sweetheart", "Tom;Silas;no")]
    (tmp_path / "pairs.csv").write_text("\n".join(["book;a;b;label", *rows]))
    run("train", folder, "--labels", tmp_path / "pairs.csv", "--out", tmp_path, "--encoder", checkpoint, "--epochs", 1)
    card = (tmp_path / "own" / "README.md").read_text(encoding="utf-8")
    assert "over 2 folds of books" in card
    assert "its sentences on average" in card


def test_the_experiment_prints_the_papers_tables(checkpoint, novels, sample, tmp_path):
    (tmp_path / "truth.csv").write_text(
        "book,a,type,b\nthe tide mill,Kate,sibling,Tom\nthe tide mill,Tom,enemy,Silas\n"
    )
    options = ["--transfer", sample, "--truth", tmp_path / "truth.csv", "--encoder", checkpoint, "--epochs", 1]
    page = run("experiment", novels[0], *options)
    assert len(re.findall(r"\| (?:negative|positive|all) (?:\| \d+ ± \d+ ){3}\|", page)) == 3
    assert page.count("Pairs, by any one sentence") == 2
    assert "Pairs: 100% agree; 1 of 1 related" in page


def test_a_folder_without_novels_is_refused(tmp_path):
    result = CliRunner().invoke(app, ["train", str(tmp_path), "--out", str(tmp_path / "models")])
    assert (result.exit_code, "holds no book" in result.stderr) == (1, True)


def test_cues_outweigh_the_tagger_and_its_doubts_are_left_out():
    book = book_of(
        '"Go," said Wren, and she went. "Stay," said Wren, as her hat fell. We lived at Holloway, '
        "slept at Holloway and ate in Holloway. We saw Bram there, and met Tansy, in sight of Orion."
    )
    tagged = {"Wren": 0.0, "Holloway": 1.0, "Bram": 1.0, "Tansy": 0.5, "Orion": 0.0}
    examples = label_names(book, "key", lambda asked: [tagged.get(c.name, 0.5) for c in asked], random.Random(0))
    assert {example.group: set(example.labels) for example in examples} == {
        "Wren": {"female"},
        "Holloway": {"other"},
        "Bram": {"female", "male"},
        "Orion": {"other"},
    }


def test_pairs_are_labelled_by_surname_and_their_names_hidden():
    book = book_of(
        "Then Mrs. Orlova scolded Mr. Orlov. So Mr. Orlov went to Mr. Finch. "
        '"Tell Mr. Finch," said Mrs. Orlova. "Ask Mr. Finch of Betty," said Betty. "No," said Betty.'
    )
    cast = find_cast(book, name_model())
    assert {(e.passage, *e.labels) for e in label_relations(book, cast, "key", random.Random(0))} == {
        ("Then « a » scolded « b ».", "family"),
        ("So « a » went to « b ».", "unrelated"),
        ('"Tell « a »," said « b ».', "unrelated"),
    }


def test_litbanks_labels_are_read(tmp_path):
    (tmp_path / "coref").mkdir()
    (tmp_path / "coref/1_a_tale_brat.txt").write_text("So Ada Pell 's dog left Leeds .\nThen she hid her face .\n")
    (tmp_path / "coref/1_a_tale_brat.ann").write_text(
        "MENTION\tT1\t0\t1\t0\t2\tAda Pell\tPER\tPROP\nMENTION\tT2\t0\t6\t0\t6\tLeeds\tGPE\tPROP\n"
        "MENTION\tT3\t1\t1\t1\t1\tshe\tPER\tPRON\nCOREF\tT1\tAda-0\nCOREF\tT3\tAda-0\n"
        "MENTION\tT4\t1\t3\t1\t3\ther\tPER\tPRON\nCOREF\tT4\tAda-0\n"
    )
    examples = {example.group: example for example in litbank_examples(tmp_path)}
    assert examples["Ada Pell"].passage == "So « Ada Pell »'s dog left Leeds. Then she hid her face."
    assert (examples["Ada Pell"].labels, examples["Leeds"].labels) == ({"female"}, {"other"})
    assert examples["Leeds"].book == "a_tale"
