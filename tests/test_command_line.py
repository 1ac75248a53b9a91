import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from support import LAMP, prose, run, snapshot

import castlist


def test_it_prints_the_cast_and_where_the_report_is(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("analyze", sample, "--seed", 7, "--init", "static", "--slice-chapters", 3, "--tracked", 4)
    folder = tmp_path / "the_tide_mill-results"
    assert result.exit_code == 0
    assert "Mrs. Tibbet" in result.stdout
    assert str(folder / "report.html") in result.stdout
    assert result.stderr.strip() == ""  # no progress in a pipe
    saved = castlist.load(folder)
    assert saved.settings == castlist.Settings(seed=7, initialisation="static", slice_chapters=3, tracked=4)
    assert saved.vectors.slices.shape[:2] == (4, 4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "no text"),
        (b" \r\n\t\n", "no text"),
        (b"\xef\xbb\xbf", "no text"),
        (random.Random(0).randbytes(20_000), "not text"),
        (random.Random(1).randbytes(40), "not text"),
        (b"\x89PNG\r\n\x1a\n" + bytes(500), "not text"),
        (bytes(4096), "not text"),
    ],
    ids=["missing", "empty", "blank", "bom", "random", "short random", "picture", "zeros"],
)
def test_a_bad_file_gets_one_line_and_leaves_earlier_results(tmp_path, analysis, content, cause):
    castlist.save(analysis, tmp_path / "out")
    before = snapshot(tmp_path / "out")
    if content is not None:
        (tmp_path / "book.txt").write_bytes(content)
    result = run("analyze", tmp_path / "book.txt", "--out", tmp_path / "out")
    assert result.exit_code == 1
    (line,) = (result.stdout + result.stderr).strip().splitlines()
    assert "book.txt" in line
    assert cause in line
    assert snapshot(tmp_path / "out") == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--slice-chapters", 2, "--slice-length", 900], "only one"),
        (["--seed", -1], "Seed is -1"),
        (["--models", "nowhere"], "nowhere holds no"),
        (["--out", __file__], "a file is in the way"),
    ],
)
def test_a_bad_option_names_the_cause(sample, options, cause):
    result = run("analyze", sample, *options)
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize("text", [prose(1), prose(300), '"Come in," said Ann. "Sit down," said Ann.'])
def test_a_text_with_one_character_or_none_is_analysed(tmp_path, text):
    (tmp_path / "book.txt").write_text(text)
    assert run("analyze", tmp_path / "book.txt", "--out", tmp_path / "out").exit_code == 0
    assert [c.name for c in castlist.load(tmp_path / "out").characters] == ["Ann"] * ("Ann" in text)


def test_the_cast_is_printed_from_saved_results(saved):
    lines = run("cast", saved, "--top", 2).stdout.strip().splitlines()
    assert [line.split("  ")[0] for line in lines[-2:]] == ["Tom Garland", "Silas Crowe"]
    assert "Dr. Penrose" in run("cast", saved).stdout


def test_a_pairs_story_is_printed_by_any_of_their_names(saved):
    story = run("pair", saved, "katherine", "William Ashby").stdout
    assert "Kate is the wife of Will (Chapter IX to Chapter XII; stated in the book" in story
    assert "Kate and Will were married" in story


@pytest.mark.parametrize(
    ("names", "cause"), [(("Kate", "Wiliam"), "Did you mean 'William'?"), (("Kate", "Katherine"), "Both are names of")]
)
def test_a_pair_that_is_none_names_the_cause(saved, names, cause):
    result = run("pair", saved, *names)
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_a_report_to_share_lacks_the_text_and_overwrites_nothing(saved, tmp_path):
    page = tmp_path / "share.html"
    assert run("report", saved, "--out", page, "--no-full-text").exit_code == 0
    assert "a pair of tarred gates" in (saved / "report.html").read_text(encoding="utf-8")
    assert "File exists" in run("report", saved, "--out", page).stderr
    assert "a pair of tarred gates" not in page.read_text(encoding="utf-8")


def test_help_loads_no_numerical_library():
    program = "import sys, castlist.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_analysis_needs_no_extra_no_network_no_cache_folder_and_no_utf8_locale(sample, analysis, tmp_path):
    program = """
import sys
def forbid(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event
    assert event != "import" or arguments[0] not in ("torch", "transformers", "sklearn"), arguments[0]
sys.addaudithook(forbid)
from castlist.cli.main import run
run()
"""
    book = tmp_path / "le moulin à marée.txt"
    book.write_bytes(sample.read_bytes())
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ascii_locale |= {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": ""}
    command = [sys.executable, "-c", program, "analyze", book, "--out", tmp_path / "résultats"]
    done = subprocess.run(command, env=ascii_locale, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    saved = castlist.load(tmp_path / "résultats")
    assert (saved.text, saved.characters, saved.trajectories) == (
        analysis.text,
        analysis.characters,
        analysis.trajectories,
    )


CODES = "\x1b]0;x\x07\x9b2J\u202e\r\n"


def test_no_control_code_reaches_the_terminal(analysis, tmp_path):
    (tmp_path / "books").mkdir()
    (empty := tmp_path / "books" / f"a{CODES}.txt").touch()
    castlist.save(replace(analysis, title="A\x9b2J\u202e title"), tmp_path / "saved")
    for words in (
        ("analyze", empty, "--out", tmp_path / "out"),
        ("analyze", LAMP, "--out", tmp_path / f"out{CODES}"),
        ("batch", tmp_path / "books", "--out", tmp_path / "batch", "--workers", 1),
        ("cast", tmp_path / "saved"),
        ("pair", tmp_path / "saved", "Kate", "Will"),
    ):
        shown = run(*words).output
        assert "\\x9b2J\\u202e" in shown
        assert shown.replace("\n", "").isprintable()
