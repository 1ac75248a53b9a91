"""Corrections from several files: none is lost, and the user is told which apply."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import LAMP, run

import castlist
from castlist.corrections.combination import combine
from castlist.corrections.parsing import parse_corrections
from castlist.ingest.sources import books_in


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def analyze(out, *options):
    result = run("analyze", LAMP, "--out", out, *options)
    assert result.exit_code == 0, result.stderr
    return {each.name for each in castlist.load(out).characters}, result


def test_a_given_file_and_the_folders_both_apply_from_then_on(out, tmp_path):
    (out / "corrections.txt").write_text("# Mine\nrename: Edith -> Edie")
    (tmp_path / "more.txt").write_text("rename: Jonas -> Jo\n", encoding="utf-16")
    names, result = analyze(out, "--corrections", tmp_path / "more.txt")
    assert names == {"Edie", "Jo"}
    assert f"Applied {out / 'corrections.txt'}, line 2: rename: Edith -> Edie" in result.stdout
    assert f"Applied {tmp_path / 'more.txt'}, line 1: rename: Jonas -> Jo" in result.stdout
    (tmp_path / "more.txt").unlink()
    assert analyze(out)[0] == {"Edie", "Jo"}
    assert (out / "corrections.txt").read_text() == "# Mine\nrename: Edith -> Edie"


def test_a_line_taken_out_of_the_given_file_stops_applying(out, tmp_path):
    (mine := tmp_path / "mine.txt").write_text("rename: Edith -> Edie\nignore: Jonas\n")
    assert analyze(out, "--corrections", mine)[0] == {"Edie"}
    mine.write_text("rename: Edith -> Edie\n")
    names, result = analyze(out, "--corrections", mine)
    assert names == analyze(out)[0] == {"Edie", "Jonas Marl"}
    assert result.stderr.strip() == "No longer applied: ignore: Jonas"


def test_an_edited_copy_and_another_file_of_the_same_name_lose_nothing(out, tmp_path):
    (first := tmp_path / "mine.txt").write_text("rename: Edith -> Edie\n")
    (tmp_path / "hers").mkdir()
    (second := tmp_path / "hers/mine.txt").write_text("rename: Edith -> Mrs. M\n")
    analyze(out, "--corrections", first)
    with (out / "corrections.txt").open("a") as file:
        file.write("rename: Jonas -> Jo\n")
    assert analyze(out, "--corrections", first)[0] == {"Edie", "Jo"}
    names, result = analyze(out, "--corrections", second)
    assert names == {"Mrs. M", "Jo"}
    assert "overrules 'rename: Edith -> Edie'" in result.stderr


@pytest.mark.parametrize("name", ["corrections (1).txt", "Corrections 2.txt", "corrections.txt.txt", "corrections.rtf"])
def test_a_file_that_was_probably_meant_is_noticed(out, name):
    (out / name).write_text("rename: Edith -> Edie\n")
    assert f"{name} is not applied" in analyze(out)[1].stderr
    (out / "corrections.txt").write_text("rename: Edith -> Edie\n")
    assert analyze(out)[1].stderr == ""


def test_so_is_a_second_download_beside_the_given_file(out, tmp_path):
    (tmp_path / "mine.txt").write_text("")
    (tmp_path / "mine (1).txt").write_text("rename: Edith -> Edie\n")
    assert "mine (1).txt is not applied" in analyze(out, "--corrections", tmp_path / "mine.txt")[1].stderr


def test_a_mistake_leaves_no_folder(tmp_path):
    (tmp_path / "mine.txt").write_text("ignore: Nobody Here")
    assert run("analyze", LAMP, "--out", tmp_path / "a/b", "--corrections", tmp_path / "mine.txt").exit_code == 1
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def combined(*sources):
    return combine(parse_corrections(source, "file") for source in sources)


def test_a_line_applies_again_after_another_has_undone_it():
    moved = "split: Jo\nmerge: Jo -> Edith"
    assert len(combined(moved, moved).lines) == 2
    assert [line.action for line in combined(moved, "split: Jo").lines] == ["split", "merge", "split"]


LINES = ["split: Jo", "merge: Jo -> Ed", "rename: Jo -> A", "rename: Jo -> B # why", "ignore: Ed", "# note", ""]


@given(st.lists(st.lists(st.sampled_from(LINES), max_size=5).map("\n".join), max_size=4))
def test_the_combined_source_has_the_combined_lines_and_loses_none(sources):
    whole = combined(*sources)
    assert [line.order for line in combined(whole.source).lines] == [line.order for line in whole.lines]
    assert {line.order for line in whole.lines} == {line.order for line in combined("\n".join(sources)).lines}


def test_a_folder_of_books_may_hold_castlists_own_files(tmp_path, saved):
    books = {"1.txt": "NARRATOR: It was late.\nThe tide was out.", "Corrections.txt": "# One\nAdd salt, she said."}
    for name, text in books.items():
        (tmp_path / name).write_text(text)
    for name, copy in [("report.html", "to share.html"), ("review.txt", "check.txt"), ("corrections.txt", "blank.txt")]:
        (tmp_path / copy).write_bytes((saved / name).read_bytes())
    (tmp_path / "fixes.txt").write_text("Merge Zoë → Ruth\r\nignore: Toby\r\n", encoding="utf-8-sig")
    (tmp_path / "wide.txt").write_text("# Mine\nsplit: Miss Hale\nmerge: Nell -> Ellen\n", encoding="utf-16")
    (tmp_path / "corrections (1).txt").write_text("marge Ruth\nsplit: Nell\n")
    (tmp_path / "corrections 2.txt").touch()
    (tmp_path / "all.txt").write_bytes((LAMP.parents[1] / "corrections.txt").read_bytes())
    assert [path.name for path in books_in(tmp_path)] == list(books)
