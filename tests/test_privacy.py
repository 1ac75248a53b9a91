"""Nothing is reported to anybody, and a report that is shared holds nothing private."""

import os
import subprocess
import sys

import pytest
from support import LAMP, ORCHARD, run, story_in

import castlist

SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "DISABLE_SAFETENSORS_CONVERSION")


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def python(home, *words):
    """In an environment that switches nothing off. ONNX Runtime also keeps quiet where it sees a CI service."""
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    environment = kept | {"HOME": str(home), "NUMBA_CACHE_DIR": str(home.parent / "numba")}
    return subprocess.run([sys.executable, *words], env=environment, cwd=home.parent, capture_output=True, check=True)


@pytest.mark.parametrize(
    "words",
    [
        ["-m", "castlist", "analyze", LAMP],
        ["-m", "castlist", "batch", LAMP.parent, "--out", "out", "--workers", "1"],
        ["-c", "from castlist import Stages; Stages()"],
        ["-c", "import pickle; pickle.loads(b'ccastlist.batch.job\\ndo\\n.')"],
    ],
    ids=["command", "batch", "library", "as a cluster's worker meets a job"],
)
def test_the_home_folder_stays_empty(home, words):
    python(home, *words)
    assert list(home.iterdir()) == []


def test_training_has_all_telemetry_off(home):
    pytest.importorskip("transformers", reason="the train extra is not installed")
    program = "import castlist.training.export, huggingface_hub.constants as c; print(c.HF_HUB_DISABLE_TELEMETRY)"
    assert python(home, "-c", program).stdout.strip() == b"True"
    assert list(home.rglob("Microsoft")) == []


def test_a_program_that_started_the_telemetry_itself_is_told(monkeypatch, caplog):
    castlist.Stages()  # which imports onnxruntime
    castlist.telemetry.switch_off()
    assert caplog.messages == []
    for name in SWITCHES:
        monkeypatch.delenv(name)
    castlist.telemetry.switch_off()
    assert "Import castlist first" in caplog.text
    assert [os.environ[name] for name in SWITCHES] == ["1"] * 3


def test_only_the_index_holds_the_corrections(tmp_path):
    lines = '# secret one\nrename: Edith -> Edie # secret two\nspeaker: "THE BOAT IS IN" -> nobody'
    (tmp_path / "corrections.txt").write_text(lines)
    castlist.analyze(LAMP, tmp_path)
    for private in (b"secret", b"THE BOAT"):
        holders = {path.name for path in tmp_path.iterdir() if private in path.read_bytes()}
        assert holders == {"corrections.txt", "analysis.json"}


@pytest.mark.parametrize("emptied", [None, "report.html", "analysis.json"])
def test_a_report_without_the_text_stays_so_until_the_text_is_asked_for(tmp_path, emptied):
    run("analyze", LAMP, "--out", tmp_path, "--no-full-text")
    if emptied:
        (tmp_path / emptied).write_text("")
    assert "give --full-text" in run("analyze", LAMP, "--out", tmp_path).stderr
    assert story_in(tmp_path / "report.html")["fullText"] is False
    run("report", tmp_path, "--out", tmp_path / "short.html")
    assert story_in(tmp_path / "short.html")["fullText"] is False
    assert "whole book" in run("report", tmp_path, "--out", tmp_path / "long.html", "--full-text").stdout
    assert story_in(tmp_path / "long.html")["fullText"] is True
    run("analyze", LAMP, "--out", tmp_path, "--full-text")
    assert story_in(tmp_path / "report.html")["fullText"] is True


def test_so_it_does_in_the_library(tmp_path):
    castlist.analyze(LAMP, tmp_path, settings=castlist.Settings(full_text=False))
    assert castlist.analyze(LAMP, tmp_path).settings.full_text is False
    castlist.save(whole := castlist.analyze(LAMP), tmp_path)
    assert story_in(tmp_path / "report.html")["fullText"] is False
    castlist.save(whole, tmp_path, full_text=True)
    assert story_in(tmp_path / "report.html")["fullText"] is True


def test_so_it_does_in_a_batch_and_for_its_new_books(tmp_path):
    def batch(book, *options):
        (tmp_path / book.name).write_bytes(book.read_bytes())
        run("batch", tmp_path, "--out", tmp_path / "out", "--workers", 1, *options)
        return [story_in(path)["fullText"] for path in tmp_path.rglob("report.html")]

    assert batch(LAMP, "--no-full-text") == [False]
    assert batch(ORCHARD) == [False, False]
    assert batch(ORCHARD, "--full-text") == [True, True]
