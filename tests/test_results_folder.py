import errno
import json
import os
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from support import snapshot

import castlist
from castlist import CastlistError
from castlist.io import staging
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
    assert (index["format"], index["seed"], index["settings"]["method"]) == (1, 0, "default")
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


@pytest.mark.parametrize("name", ["characters.csv", "text.txt", "analysis.json"])
@pytest.mark.parametrize("is_rerun", [False, True])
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
        ("analysis.json", '{"format": 2, "text_sha256": ""}', "later castlist"),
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
