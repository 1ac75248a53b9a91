"""The layouts of printed pages. A letter of the tests' type is 6 points wide."""

import textwrap

import pytest
from book_files import pdf
from reading import SCENE, left_out, paragraphs, titles_of

from castlist.ingest.formats.printed_lines import Line
from castlist.ingest.formats.raised_marks import join_raised_marks

WIDTH = 40  # letters
NUMBERED = ["Chapter 1", "Chapter 2", "Chapter 3"]


def set_lines(scene):
    """Each line's indent and words."""
    lines = [line for each in scene for line in textwrap.wrap(each, WIDTH, initial_indent="  ")]
    return [(12 if line[0] == " " else 0, line.strip()) for line in lines]


def column(lines, left=50, top=700):
    return [(left + indent, top - 13 * row, text) for row, (indent, text) in enumerate(lines)]


def chapter_page(title):
    return [(150, 740, title), *column(set_lines(SCENE))]


def assert_is_the_story(book, titles=NUMBERED, scenes=3):
    assert (titles_of(book), paragraphs(book)) == (titles, SCENE * scenes)


@pytest.mark.parametrize(
    ("matrix", "rotate"), [("0 1 -1 0 842 0", 90), ("-1 0 0 -1 842 842", 180), ("0 -1 1 0 0 842", 270), (None, 90)]
)
def test_turned_pages(read, matrix, rotate):
    pages = list(map(chapter_page, NUMBERED))
    assert_is_the_story(read("book.pdf", pdf(pages, matrix=matrix or "1 0 0 1 0 0", rotate=rotate)))


@pytest.mark.parametrize("is_row_by_row", [False, True])
def test_two_columns(read, is_row_by_row):
    lines = set_lines(SCENE * 2)
    half = len(lines) // 2 + 2
    body = column(lines[:half]) + column(lines[half:], left=320)
    body.sort(key=lambda line: -line[1] if is_row_by_row else 0)
    assert_is_the_story(read("book.pdf", pdf([[(150, 740, title), *body] for title in NUMBERED])), scenes=6)


@pytest.mark.parametrize("has_page_numbers", [False, True])
def test_bare_chapter_numbers_are_not_page_numbers(read, has_page_numbers):
    more = column(set_lines(SCENE))
    pages = [chapter_page("1"), chapter_page("2"), more, chapter_page("3"), chapter_page("4"), more]
    pages = [[*page, *[(160, 40, str(number))] * has_page_numbers] for number, page in enumerate(pages, 1)]
    assert_is_the_story(read("book.pdf", pdf(pages)), ["1", "2", "3", "4"], scenes=6)


def test_the_word_chapter_over_its_number_is_no_running_head(read):
    pages = [[(140, 760, "CHAPTER"), *chapter_page(number)] for number in "123"]
    assert_is_the_story(read("book.pdf", pdf(pages)), [title.upper() for title in NUMBERED])


@pytest.mark.parametrize("size", [8, 10])
def test_footnotes(read, size):
    pages = []
    for number, title in enumerate(NUMBERED, 1):
        lines = [(x, y, text.replace("gone.”", f"gone.”{number}")) for x, y, text in chapter_page(title)]
        note = [(50, 100, f"{number} Hugo took it in {['May', 'June', 'July'][number - 1]}, and", size)]
        pages.append([*lines, *note, (50, 90, f"sold it for {['two', 'four', 'six'][number - 1]} pounds.", size)])
    book = read("book.pdf", pdf(pages))
    assert_is_the_story(book)
    assert left_out(book) == {"note": "1 Hugo took it in May, and sold"}


@pytest.mark.parametrize("place", [1, 99])
def test_drop_capitals(read, place):
    pages = []
    for title in NUMBERED:
        heading, first, second, *rest = chapter_page(title)
        page = [heading, (72, first[1], first[2][1:]), (72, *second[1:]), *rest]
        page.insert(place, (50, second[1], first[2][0], 32))
        pages.append(page)
    assert_is_the_story(read("book.pdf", pdf(pages)))


def test_columns_that_start_again_under_a_heading(read):
    lines = set_lines(SCENE)
    half = len(lines) // 2

    def chapter(title, top):
        return [(290, top + 30, title), *column(lines[:half], 50, top), *column(lines[half:], 330, top)]

    pages = [chapter(NUMBERED[0], 760) + chapter(NUMBERED[1], 400), chapter(NUMBERED[2], 700)]
    assert_is_the_story(read("book.pdf", pdf(pages)))


def test_a_raised_mark_that_comes_as_a_line_of_its_own():
    pieces = [("It was gone.", 50, 120, 700, 12), ("1", 120, 125, 705, 9), ("So was he.", 128, 190, 700, 12)]
    pieces += [("2", 50, 55, 686, 9)]
    lines = [Line(text, left, right, top, top, size, size) for text, left, right, top, size in pieces]
    assert [line.text for line in join_raised_marks(lines)] == ["It was gone.¹ So was he.", "2"]
