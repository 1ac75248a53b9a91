"""A rerun into the same folder asks the models only what is new, and gives what a fresh run gives."""

import onnxruntime
import pytest

import castlist
from castlist.io.folder import LOGIT_CACHE


@pytest.fixture
def readings(monkeypatch):
    """A list that grows with each passage that a model reads."""
    seen, run = [], onnxruntime.InferenceSession.run
    monkeypatch.setattr(onnxruntime.InferenceSession, "run", lambda *given: seen.append(1) or run(*given))
    return seen


def test_after_a_correction(sample, tmp_path, readings):
    castlist.analyze(sample, tmp_path / "again")
    first = len(readings)
    (corrections := tmp_path / "again" / "corrections.txt").write_text("split: Hattie\n")
    castlist.analyze(sample, tmp_path / "again")
    assert 0 < len(readings) - first < first / 5
    castlist.analyze(sample, tmp_path / "fresh", corrections=corrections)
    assert (tmp_path / "again" / "analysis.json").read_bytes() == (tmp_path / "fresh" / "analysis.json").read_bytes()


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: data[:-900] + bytes(900)])
def test_damaged_answers_are_asked_again(sample, analysis, tmp_path, damage):
    castlist.analyze(sample, tmp_path)
    (tmp_path / LOGIT_CACHE).write_bytes(damage((tmp_path / LOGIT_CACHE).read_bytes()))
    assert castlist.analyze(sample, tmp_path).relations == analysis.relations
