"""What users stored with format 1 opens whole. Later formats may add tables, columns and fields."""

import json
import shutil
import tarfile
from pathlib import Path

import numpy as np
import pandas
import pytest
from support import run, story_in

import castlist
from castlist.corrections.parsing import read_corrections
from castlist.io.folder import FINDINGS
from castlist.views.tables import TABLES

STORED = Path(__file__).parent / "format_1"
CORRECTIONS = (STORED / "corrections.txt").read_text(encoding="utf-8")
FOLDERS = ["results", "batch/books/orchard.txt", "batch/books/lamp.txt"]


@pytest.fixture
def old(tmp_path):
    with tarfile.open(STORED / "stored.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    shutil.copytree(STORED / "corpus", tmp_path / "corpus")
    return tmp_path


def trimmed(new, old):
    """The new data without the fields that the old lacks."""
    if isinstance(old, dict):
        return {key: trimmed(new[key], value) for key, value in old.items()}
    return [trimmed(*pair) for pair in zip(new, old, strict=True)] if isinstance(old, list) else new


def assert_corrected(folder):
    analysis = castlist.load(folder)
    assert (folder / "corrections.txt").read_text(encoding="utf-8") == analysis.corrections == CORRECTIONS
    assert analysis.character("Aggie") == analysis.character("Agnes Thorne")
    assert analysis.character("Mr. Voss").name == "the Surveyor"
    assert analysis.character("the goat").gender == "female"
    assert analysis.character("Lucy").is_narrator
    assert analysis.lookup.find("Barnaby") is None
    assert (analysis.relation("Lucy", "Agnes").type, analysis.relation("Lucy", "Agnes").basis) == (
        "cousin",
        "correction",
    )
    (quote,) = (each for each in analysis.quotes if "the mortar" in analysis.text[each.start : each.end])
    assert (quote.speaker, quote.basis) == ("surveyor", "correction")


def test_every_kind_of_correction_is_read():
    lines = read_corrections(STORED / "corrections.txt").lines
    assert (len(lines), len({line.action for line in lines})) == (13, 10)


@pytest.mark.parametrize("name", FOLDERS)
def test_all_findings_and_vectors_are_loaded(old, name):
    analysis, index = castlist.load(old / name), json.loads((old / name / "analysis.json").read_bytes())
    stored = {key: value for key, value in index.items() if key not in ("format", "seed", "files")}
    assert index["format"] == 1
    assert trimmed(FINDINGS.dump_python(analysis, mode="json"), stored) == stored
    assert analysis.text == (old / name / "text.txt").read_text(encoding="utf-8")
    with np.load(old / name / "vectors.npz") as arrays:
        assert all(np.array_equal(getattr(analysis.vectors, key), arrays[key]) for key in arrays)


@pytest.mark.parametrize("name", FOLDERS)
def test_every_table_is_as_it_was_stored(old, name):
    analysis = castlist.load(old / name)
    tables = {table: analysis.table(table).replace("", None) for table in TABLES}
    paths = list((old / name).glob("*.csv"))
    assert len(paths) == 16
    for path in paths:
        stored = pandas.read_csv(path, dtype=dict(tables[path.stem].dtypes))
        pandas.testing.assert_frame_equal(tables[path.stem][stored.columns], stored)


def test_the_commands_read_the_results(old, visit):
    assert "the Surveyor" in run("cast", old / "results").stdout
    assert "cousin" in run("pair", old / "results", "Lucy", "Aggie").stdout
    assert run("report", old / "results", "--out", old / "new.html").exit_code == 0
    assert "the Surveyor" in visit(old / "new.html").locator("main").text_content()
    assert "private note" not in (old / "new.html").read_text(encoding="utf-8")


def test_they_are_saved_again_whole(old):
    castlist.save(castlist.load(old / "results"), old / "again")
    assert_corrected(old / "again")


@pytest.mark.parametrize("options", [[], ["--corrections", STORED / "corrections.txt"]])
def test_analysing_again_keeps_the_corrections(old, options):
    result = run("analyze", old / "corpus/orchard.txt", "--out", old / "results", *options)
    assert result.exit_code == 0
    assert_corrected(old / "results")
    assert len(list((old / "results").glob("corrections*"))) == 1


def test_a_batch_goes_on_with_its_corrections_and_stays_without_the_text(old):
    (old / "corpus/orchard.txt").rename(old / "corpus/wall.txt")
    result = run("batch", old / "corpus", "--out", old / "batch", "--workers", 1)
    assert "analysed: 2, unchanged: 0, failed: 1" in result.stdout
    assert_corrected(old / "batch/books/wall.txt")
    for report in (old / "batch/books").glob("*/report.html"):
        assert story_in(report)["fullText"] is False
        assert "private note" not in report.read_text(encoding="utf-8")
    assert "the Surveyor" in set(pandas.read_parquet(old / "batch/tables/characters.parquet")["name"])
