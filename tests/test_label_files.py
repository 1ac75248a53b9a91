"""A user's CSV of labels, and the sentences exported for it."""

import csv
import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import castlist
from castlist.cli.main import app
from castlist.training.label_files import read_labels
from castlist.training.own_labels import label_sentence

SENTENCE = "Zoë taught Tom, and Tom learnt."
EXPECTED = [("my_book", "Zoë", "Tom", "mentor", SENTENCE), ("my_book", "Tom", "Zoë", "none", SENTENCE)]
CLEAN = f'book,a,b,label,sentence\nmy_book,Zoë,Tom,mentor,"{SENTENCE}"\nmy_book,Tom,Zoë,none,"{SENTENCE}"\n'
SEMICOLONS = "sep=;\r\nBook;A;B;Label;Sentence;\r\n"
SEMICOLONS += f"my_book;Zoë;Tom;Mentor;{SENTENCE};\r\nmy_book;Tom;Zoë;FALSE;{SENTENCE};\r\n;;;;;\r\n"
TYPED = f"\nbook, a, b, relation, text\nmy_book, Zoë, Tom, mentor , {SENTENCE}\n\n"
TYPED += f"my_book, Tom, Zoë, No, {SENTENCE}\nmy_book, Tom, Ann,, Later."


def read(tmp_path, data):
    (tmp_path / "labels.csv").write_bytes(data)
    return [(row.book, row.a, row.b, row.label, row.sentence) for row in read_labels(tmp_path / "labels.csv")]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        SEMICOLONS.encode("cp1252"),
        SEMICOLONS.partition("\n")[2].replace(";", "\t").encode("utf-16"),
        TYPED.encode(),
    ],
)
def test_a_file_as_saved_or_typed_reads_as_the_clean_one(tmp_path, data):
    assert read(tmp_path, data) == EXPECTED


@given(st.text("abc,;\t\"' \n", min_size=1).filter(str.strip), st.sampled_from(",;\t"))
def test_any_sentence_survives_a_spreadsheet(tmp_path_factory, sentence, delimiter):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("sentence", "book", "a", "b", "label"), (sentence, *"kxyz")])
    assert read(tmp_path_factory.getbasetemp(), table.getvalue().encode()) == [(*"kxyz", " ".join(sentence.split()))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column 'book'"),
        ("book,a,b\nx,y,z", "no column 'label'"),
        ("book,a,b,label\nx,y,z,", "No row"),
        ("book,a,b,label\n\nx,,z,yes", "line 3: the column 'a' is empty"),
        ("book,sentence,a,b,label\nx,Go, Tom,Tom,Ann,yes", "line 2: more cells than columns"),
        ('book,a,b,label,sentence\nx,y,z,no,"Go, said y to z\nx,y,z,yes,y and z', "never closed"),
    ],
)
def test_a_faulty_file_names_the_cause(tmp_path, text, message):
    with pytest.raises(castlist.CastlistError, match=message):
        read(tmp_path, text.encode())


def test_typed_speech_keeps_its_quotation_marks(tmp_path):
    rows = read(tmp_path, b'book,a,b,label,sentence\nx,Tom,Ann,yes,"Go," said Tom to Ann.\nx,Tom,Ann,no,Tom saw Ann.')
    assert [row[-1] for row in rows] == ['"Go," said Tom to Ann.', "Tom saw Ann."]


def test_exported_sentences_come_back_once_labelled(sample, tmp_path):
    out = tmp_path / "sentences.csv"
    command = ["candidates", str(sample), "--out", str(out), "--most", "30"]
    assert CliRunner().invoke(app, command).exit_code == 0
    labelled = out.read_bytes().replace(b",,", b",yes,")
    out.write_bytes(labelled)
    examples = [label_sentence(row, random.Random(0)) for row in read_labels(out)]
    assert len(examples) == 30
    assert all("« a »" in example.passage and "« b »" in example.passage for example in examples)
    again = CliRunner().invoke(app, command)
    assert (again.exit_code, out.read_bytes()) == (1, labelled)
