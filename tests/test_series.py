"""Several books as one story, and books that are not files."""

import pytest
from support import owner, prose

import castlist
from castlist import CastlistError
from castlist.ingest.loader import read_book


def volume(name, chapters=3):
    scene = f'"It is late," said {name}, and she sat down by Mr. Hale. {prose(4)}'
    return "\n\n".join(f"Chapter {number}\n\n{scene}" for number in range(1, chapters + 1))


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "book 10.md").write_text(volume("Nora Finch").replace("Chapter", "# Chapter").replace('"', "'"))
    (tmp_path / "Book 2.txt").write_text(volume("Nora"))
    (tmp_path / "cover.jpg").write_bytes(b"\xff\xd8")
    (tmp_path / ".hidden.txt").write_text("")
    return tmp_path


def test_a_folder_is_one_story_with_one_cast(shelf):
    series = castlist.analyze(shelf, settings=castlist.Settings(slice_chapters=2))
    assert [book.title for book in series.books] == ["Book 2", "Book 10"]
    assert [chapter.book for chapter in series.chapters] == [0, 0, 0, 1, 1, 1]
    assert (series.books[0].end, series.books[1].start) == (series.chapters[2].end, series.chapters[3].start)
    assert owner(series, "Nora").aliases == {"Nora": 3, "Nora Finch": 3}
    assert [quote.speaker for quote in series.quotes] == ["nora-finch"] * 6  # in either book's quotation marks
    labels = [piece.label for piece in series.trajectories.slices]
    assert labels == ["Chapters 1–2", "Chapter 3", "Chapters 4–5", "Chapter 3"]


def test_files_keep_the_order_given(shelf):
    book = read_book([shelf / "book 10.md", str(shelf / "Book 2.txt")])
    assert [instalment.title for instalment in book.instalments] == ["Book 10", "Book 2"]


def test_results_in_the_folder_are_not_read_as_books(shelf):
    first = castlist.analyze(shelf, shelf)
    assert castlist.analyze(shelf, shelf).text == first.text


def test_an_unreadable_book_in_the_folder_is_not_passed_over(shelf):
    (shelf / "book 3.mobi").write_bytes(b"BOOKMOBI")
    with pytest.raises(CastlistError, match=r"book 3\.mobi"):
        read_book(shelf)


def test_a_string_is_read_as_its_file_is(sample, analysis):
    other = castlist.analyze(text=sample.read_text(encoding="utf-8"))
    assert (other.text, other.characters, other.relations) == (analysis.text, analysis.characters, analysis.relations)


def test_a_list_of_chapters_is_kept_as_given():
    analysis = castlist.analyze(chapters=[volume("Nora", 2), "", prose(1)])
    assert [chapter.title for chapter in analysis.chapters] == ["Chapter 1", "Chapter 2", "Chapter 3"]
    assert analysis.text.endswith(f"Chapter 2\n\nChapter 3\n\n{prose(1)}\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "Give one of"),
        ({"path": "book.txt", "text": "So."}, "Give one of"),
        ({"path": []}, "No book"),
        ({"path": volume("Nora")}, "text=..."),
        ({"chapters": prose(1)}, "one string"),
        ({"chapters": []}, "no text"),
    ],
)
def test_a_mistaken_call_says_what_to_pass(arguments, cause):
    with pytest.raises(CastlistError, match=cause):
        castlist.analyze(**arguments)
