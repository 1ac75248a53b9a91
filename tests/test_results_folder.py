import errno
import json
import os
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from support import LAMP, ORCHARD, run, snapshot

import castlist
from castlist import CastlistError
from castlist.io import staging
from castlist.io.destination import claimed
from castlist.io.folder import RESULT_FILES

FILES = len(RESULT_FILES)


@pytest.fixture
def folder(tmp_path, analysis):
    castlist.save(analysis, tmp_path / "out")
    (tmp_path / "out" / "my notes.txt").write_text("mine")
    return tmp_path / "out"


@pytest.fixture
def another(analysis):
    return replace(analysis, title="Another", relations=())


def test_load_gives_back_all_that_was_saved(folder, analysis):
    loaded = castlist.load(folder)
    for field in fields(analysis):
        assert field.name == "vectors" or getattr(loaded, field.name) == getattr(analysis, field.name)
    for name, array in vars(analysis.vectors).items():
        assert np.array_equal(getattr(loaded.vectors, name), array)


def test_the_index_has_the_fixed_fields(folder):
    index = json.loads((folder / "analysis.json").read_bytes())
    assert (index["format"], index["seed"], index["settings"]["method"]) == (2, 0, "default")
    assert len(index["text_sha256"]) == 64
    for table, columns in {
        "chapters": "title start end",
        "characters": "id name gender mentions aliases",
        "mentions": "start end character kind",
        "quotes": "start end speaker",
        "relations": "a b category type confidence tone evidence history qualifier",
        "interactions": "a b chapter strength",
    }.items():
        assert set(columns.split()) <= set(index[table][0])
    assert "text" not in index


def test_a_rerun_replaces_the_results_and_nothing_else(folder, another):
    names = set(snapshot(folder))
    castlist.save(another, folder)
    assert castlist.load(folder).title == "Another"
    assert set(snapshot(folder)) == names
    assert (folder / "my notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "is_rerun"),
    [("characters.csv", True), ("characters.csv", False), ("text.txt", False), ("analysis.json", False)],
)
def test_a_file_that_the_user_made_or_edited_is_never_overwritten(tmp_path, analysis, name, is_rerun):
    if is_rerun:
        castlist.save(analysis, tmp_path)
    (tmp_path / name).write_text('{"mine": true}')
    before = snapshot(tmp_path)
    with pytest.raises(CastlistError, match="would be overwritten"):
        castlist.save(analysis, tmp_path)
    assert snapshot(tmp_path) == before


def failing_at(call, function, error):
    calls = iter(range(1000))

    def wrapper(*arguments):
        if next(calls) == call:
            raise error
        return function(*arguments)

    return wrapper


@pytest.mark.parametrize("call", [0, 7, FILES - 1])
def test_a_full_disk_leaves_the_earlier_results(folder, another, monkeypatch, call):
    before = snapshot(folder)
    monkeypatch.setattr(os, "fsync", failing_at(call, os.fsync, OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(CastlistError, match="No space left"):
        castlist.save(another, folder)
    assert snapshot(folder) == before


@pytest.mark.parametrize("call", [0, 1, 2, 3, 14, 2 * FILES - 2, 2 * FILES - 1])
def test_an_interrupt_in_mid_swap_leaves_the_earlier_results(folder, another, monkeypatch, call):
    before = snapshot(folder)
    monkeypatch.setattr(Path, "replace", failing_at(call, Path.replace, KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        castlist.save(another, folder)
    assert snapshot(folder) == before


@pytest.mark.parametrize("call", [1, 4, 2 * FILES - 1])
def test_a_kill_in_mid_swap_is_undone_by_the_next_use(folder, analysis, another, monkeypatch, call):
    before = snapshot(folder)
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", failing_at(call, Path.replace, SystemExit()))
        killed.setattr(staging, "_clear", lambda *_: None)
        with pytest.raises(SystemExit):
            castlist.save(another, folder)
    assert snapshot(folder) != before
    assert castlist.load(folder).title == analysis.title
    assert snapshot(folder) == before


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("analysis.json", "{", "damaged"),
        ("analysis.json", '{"format": 1}', "damaged"),
        ("analysis.json", '{"format": 3, "text_sha256": ""}', "later castlist"),
        ("vectors.npz", "", "damaged"),
        ("text.txt", "Other words.", "was changed"),
    ],
)
def test_damaged_results_get_a_clear_error(folder, name, content, message):
    (folder / name).write_text(content)
    with pytest.raises(CastlistError, match=message):
        castlist.load(folder)


def test_a_folder_without_results_gets_a_clear_error(tmp_path):
    with pytest.raises(CastlistError, match="Give a results folder"):
        castlist.load(tmp_path)


@pytest.mark.parametrize("name", ["analysis.json", "text.txt", "vectors.npz"])
@pytest.mark.parametrize("content", [None, b"", b"\0\0\0", b"\xff{", b'{"mine": true}'])
def test_damaged_results_can_be_made_again_and_no_edit_is_lost(tmp_path, name, content):
    castlist.save(analysis := castlist.analyze(LAMP), tmp_path)
    (tmp_path / "quotes.csv").write_text("my edit")
    (tmp_path / name).unlink() if content is None else (tmp_path / name).write_bytes(content)
    assert "Analyse the book again" in run("cast", tmp_path).stderr
    assert "damaged-results-1" in run("analyze", LAMP, "--out", tmp_path).stderr
    assert castlist.load(tmp_path).characters == analysis.characters
    assert (tmp_path / "damaged-results-1/quotes.csv").read_text() == "my edit"


def test_all_edited_and_locked_files_are_named_at_once(folder, analysis, monkeypatch):
    def as_with_excel(path, mode="r", *rest, opener=Path.open, **options):
        if path.name in ("tones.csv", "paths.csv") and "+" in mode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return opener(path, mode, *rest, **options)

    for name in ("quotes.csv", "review.txt"):
        (folder / name).write_text("my edit")
    monkeypatch.setattr(Path, "open", as_with_excel)
    with pytest.raises(CastlistError, match=r"overwritten: review.txt, quotes.csv.*protected: tones.csv, paths.csv"):
        castlist.save(analysis, folder)


def test_another_book_of_the_same_name_replaces_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (book := tmp_path / "draft.txt").write_bytes(ORCHARD.read_bytes())
    run("analyze", book)
    before = snapshot(tmp_path / "draft-results")
    book.write_bytes(LAMP.read_bytes())
    assert "another book, The Orchard Wall. Choose another output folder" in run("analyze", book).stderr
    with pytest.raises(CastlistError, match="another book"):
        castlist.save(castlist.analyze(LAMP), "draft-results")
    assert snapshot(tmp_path / "draft-results") == before


def test_a_revision_or_a_longer_series_is_the_same_book(tmp_path):
    castlist.analyze(ORCHARD, tmp_path)
    revised = ORCHARD.read_text().replace("Agnes", "Alice").replace("Orchard", "Garden").partition("CHAPTER III")[0]
    castlist.analyze(text=revised, out=tmp_path)
    assert castlist.load(tmp_path).character("Alice")
    castlist.analyze([LAMP, ORCHARD], tmp_path)
    assert len(castlist.load(tmp_path).books) == 2


def test_a_second_run_is_refused_while_the_results_can_be_read(folder, analysis, sample):
    with claimed(folder):
        assert "Another run" in run("analyze", sample, "--out", folder).stderr
        with pytest.raises(CastlistError, match="Another run"):
            castlist.save(analysis, folder)
        assert castlist.load(folder).title == analysis.title


def test_a_full_disk_leaves_no_half_of_a_report(saved, tmp_path, monkeypatch):
    def write_half(path, data, write=Path.write_bytes):
        write(path, data[:100])
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert "No space left" in run("report", saved, "--out", tmp_path / "share.html").stderr
    assert list(tmp_path.iterdir()) == []
