"""Chapters, front matter and offsets, in plain text."""

import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import paragraphs
from support import PROSE, book_of, prose

from castlist import CastlistError, Settings
from castlist.ingest.loader import book_from_text
from castlist.views.wording import chapter_labels

BODY = prose(12)
WORDS = ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve"]
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
STYLES = [
    lambda n: f"Chapter {n + 1}",
    lambda n: f"CHAPTER {ROMAN[n]}.",
    lambda n: f"Chapter {ROMAN[n].lower()}.",
    lambda n: f"CHAP. {ROMAN[n]}.",
    lambda n: f"CHAPTER {WORDS[n].upper()} - THE FLOOD",
    lambda n: f"Stave {WORDS[n]}",
    lambda n: f"LETTER {ROMAN[n]}",
    lambda n: f"{n + 1}. The Flood",
    lambda n: f"{n + 1:02} The Flood",
    lambda n: f"{n + 1} THE FLOOD",
    lambda n: f"{ROMAN[n]}. The Flood",
    lambda n: ROMAN[n],
    lambda n: WORDS[n],
    lambda n: str(n + 1),
]
TRAPS = [
    "chapter 2 of the rules was not much read by anyone in the town.",
    "Chapter one of her life was at an end, and she knew it.",
    "Act third was the best of the play, and they all said so.",
    "I went home.",
    "One day it rained.",
    "Part of it was true.",
    "1. a pound of flour, and as much of the sugar as could be spared;",
    "NO BATHING",
]


def text_of(*blocks):
    return "\n\n".join(blocks)


def under(*headings):
    return text_of(*(f"{heading}\n\n{BODY}" for heading in headings))


def titles(text, **options):
    return [chapter.title for chapter in book_from_text(text, **options).chapters]


@given(
    style=st.sampled_from(STYLES),
    volumes=st.lists(st.integers(2, 6), min_size=1, max_size=2),
    restarts=st.booleans(),
    has_contents=st.booleans(),
    traps=st.lists(st.sampled_from(TRAPS), max_size=2),
    width=st.sampled_from([None, 60, 72]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_every_chapter_and_nothing_else_is_found(style, volumes, restarts, has_contents, traps, width, line_end):
    body, headings, blocks = [BODY, *traps, BODY], [], []
    for volume, count in enumerate(volumes):
        first = 0 if restarts else len(headings)
        headings += [(style(first + n), f"VOLUME {ROMAN[volume]}") for n in range(count)]
        blocks += [headings[-1][1], *(block for title, _ in headings[-count:] for block in (title, *body))]
    front = ["THE FLATS", "Contents", *(title for title, _ in headings)] if has_contents else []
    text = text_of(*(textwrap.fill(block, width or 10**6) for block in front + blocks))
    book = book_of(text.replace("\n", line_end))
    assert [(chapter.title, chapter.part) for chapter in book.chapters] == headings
    assert paragraphs(book) == body * len(headings)


PIECES = [
    *(PROSE, "Chapter 1", "CHAPTER II", "3", "Part One", "Epilogue", "Contents", "THE END", "Preface", "A TITLE"),
    *(
        "\n",
        "\n\n",
        "\n\n",
        "\r\n",
        " ",
        "\t",
        '"',
        "'",
        "“",
        "’",
        "_",
        "--",
        "[1]",
        "Mr.",
        "!",
        "e\u0301",
        "🌊",
        "\ufeff",
    ),
]


@given(st.lists(st.sampled_from(PIECES), max_size=60), st.integers(0, 60))
def test_offsets_hold_for_any_text(pieces, where):
    try:
        book = book_of("".join([*pieces[:where], f"\n\n{BODY}\n\n", *pieces[where:]]))
    except CastlistError:
        return
    assert len(book.plain) == len(book.text)
    assert "\r" not in book.text
    assert (book.chapters[0].start, book.chapters[-1].end) == (0, len(book.text) - 1)
    assert all(book.text[a.end : b.start] == "\n\n" for a, b in pairwise(book.chapters))
    assert all(text and text == " ".join(text.split()) for text in paragraphs(book))
    assert " ".join(book.text[start:end] for start, end in book.sentences) == " ".join(paragraphs(book))
    for spans in (book.sentences, book.quotations):
        assert (spans.starts < spans.ends).all()
        assert (spans.ends[:-1] <= spans.starts[1:]).all()
        homes = book.paragraphs.locate(spans.starts)
        assert (homes >= 0).all()
        assert (homes == book.paragraphs.locate(spans.ends - 1)).all()


@pytest.mark.parametrize(
    "headings",
    [
        ["Chapter the First", "Chapter the Second", "Chapter the Last"],
        ["Chapter Twenty", "Chapter Twenty-One", "Chapter Twenty-Two"],
        ["Chapter One Hundred", "Chapter One Hundred and One"],
        ["CHAPTER I", "CHAPTER II", "CHAPTER IX", "CHAPTER IV"],
        ["Prologue", "Chapter 1", "Chapter 2", "THE EPILOGUE"],
        ["Letter 1", "Letter 2", "Chapter 1", "Chapter 2", "Chapter 3"],
        ["TALE I. THE KEY", "TALE II. THE LOCK", "III. THE DOOR", "IV. THE ROOM"],
        ["chapter 1: the key", "chapter 2 - a lock of hair", "chapter three the door", "Chapter 4: who's there?"],
        ["Chapter 1", "Chapter 2", "Chapter 2", "Chapter 4", "Chapter 4b", "Chapter TK", "Chapter ??", "Chapter 7.5"],
        ["Book 1, Chapter 1", "Book 1, Chapter 2", "Book 2, Chapter 1", "Book 2, Chapter 2"],
        ["THE KEY", "THE LOCK", "THE DOOR"],
        ["The Key", "A Lock of Hair", "The Door"],
    ],
)
def test_styles_of_heading(headings):
    assert titles(under(*headings)) == headings


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_title_under_the_number_belongs_to_the_heading(gap):
    book = book_of(under(f"CHAPTER I{gap}The Key", f"CHAPTER II{gap}The Lock"))
    assert [chapter.title for chapter in book.chapters] == ["CHAPTER I: The Key", "CHAPTER II: The Lock"]
    assert paragraphs(book) == [BODY, BODY]


@pytest.mark.parametrize("indent", ["", "   "])
def test_a_text_without_blank_lines(indent):
    wrapped = textwrap.fill(f"{BODY} So it was.", 70, initial_indent=indent)
    for body in (wrapped, f"{BODY} So it was."):
        book = book_of("\n".join(["Chapter 1", body, body, "Chapter 2", body]))
        assert [chapter.title for chapter in book.chapters] == ["Chapter 1", "Chapter 2"]
        assert paragraphs(book) == [f"{BODY} So it was."] * 3


def test_sections_scenes_and_letters_inside_chapters_are_not_chapters():
    assert titles(under("CHAPTER I", "I", "II", "III", "CHAPTER II", "I", "II", "III")) == ["CHAPTER I", "CHAPTER II"]
    assert titles(under("ACT I", "SCENE I", "SCENE II", "ACT II", "SCENE I")) == ["ACT I", "ACT II"]
    assert titles(under("Chapter 1", "LETTER I", "LETTER II", "Chapter 2")) == ["Chapter 1", "Chapter 2"]


def test_bare_numerals_are_parts_when_another_count_runs_through_them():
    assert titles(text_of("I", under("1", "2"), "II", under("3", "4"))) == ["1", "2", "3", "4"]


def test_a_poems_stanzas_do_not_divide_a_story():
    book = book_of(text_of(prose(40), "I.", "The sea is grey,", "II.", "The sea is green.", prose(40)))
    assert len(book.chapters) == 1


def test_chapters_keep_their_volume_and_part():
    text = text_of("VOLUME I", "Book the First—the Mill", under("I", "II"), "Book the Second", under("I", "II"))
    parts = [chapter.part for chapter in book_of(text_of(text, "VOLUME II", under("I", "II"))).chapters]
    assert parts[::2] == ["VOLUME I, Book the First—the Mill", "VOLUME I, Book the Second", "VOLUME II"]


def test_only_the_story_is_kept_with_its_title_and_author():
    book = book_of(
        text_of(
            "Title: The Flats\nAuthor: A Lady",
            "*** START OF THE PROJECT GUTENBERG EBOOK THE FLATS ***",
            "THE FLATS",
            "Printed in the year of the great flood for the subscribers, and sold at all of the shops.",
            "PREFACE",
            "The author begs the pardon of all those who may find themselves in these pages.",
            "CHAPTER I",
            "It was _not_ so[1] bad--or so they[Pg 4] said.[Footnote 2: They did not.]",
            "[1] It was worse.",
            "[Illustration: The mill]",
            "*   *   *",
            "CHAPTER II",
            PROSE,
            "THE END",
            "Other books may be had of the same publisher.",
            "*** END OF THE PROJECT GUTENBERG EBOOK THE FLATS ***",
            "The licence follows.",
        )
    )
    assert book.text == text_of("CHAPTER I", "It was not so bad—or so they said.", "CHAPTER II", PROSE) + "\n"
    assert (book.title, book.author) == ("The Flats", "A Lady")


def test_a_title_page_gives_the_title_and_author():
    book = book_of(text_of("THE FLATS", "by A Lady", BODY))
    assert (book.title, book.author, book.text) == ("The Flats", "A Lady", f"{BODY}\n")


@pytest.mark.parametrize("front", [[], ["Contents", "Chapter 1", "Chapter 2"]])
def test_story_before_the_first_heading_is_kept(front):
    book = book_of(text_of(*front, prose(40), under("Chapter 1", "Chapter 2")))
    assert [chapter.title for chapter in book.chapters] == ["Opening", "Chapter 1", "Chapter 2"]
    assert paragraphs(book_of(text_of(*front, prose(3), under("Chapter 1", "Chapter 2")))) == [prose(3), BODY, BODY]


def test_the_user_can_give_a_heading_pattern():
    text = text_of("~ dawn", "~ dusk", under("~ dawn", "~ dusk"))
    assert titles(text) == ["Whole text"]
    assert titles(text, headings="~ ") == ["~ dawn", "~ dusk"]
    with pytest.raises(CastlistError, match="no paragraph starts with"):
        titles(text, headings="Canto")
    with pytest.raises(CastlistError, match="not a regular expression"):
        Settings(headings="(")


@pytest.mark.parametrize("heading", ["CHAPTER\n{}", "CHAPTER\n\n{}", "C H A P T E R  {}"])
@pytest.mark.parametrize("numbers", [ROMAN[:3], ["1", "2", "3"], ["ONE", "TWO", "THREE"]])
def test_a_heading_set_on_two_lines_or_spaced_out(heading, numbers):
    book = book_of(under(*map(heading.format, numbers)))
    assert [chapter.title for chapter in book.chapters] == [f"CHAPTER {number}" for number in numbers]
    assert paragraphs(book) == [BODY] * 3


def test_a_heading_that_touches_other_text():
    book = book_of(text_of(textwrap.fill("THE FLATS"), "BY A LADY\nI", *[textwrap.fill(BODY)] * 3, under("II", "III")))
    assert ([chapter.title for chapter in book.chapters], book.author) == (["I", "II", "III"], "A Lady")
    book = book_of(text_of(under("CHAPTER I."), f"CHAPTER II. SOON it was dark. {BODY}", under("CHAPTER III.")))
    assert paragraphs(book) == [BODY, f"SOON it was dark. {BODY}", BODY]


def test_running_heads_in_a_text_are_not_chapters():
    assert titles(under(*["Chapter 1"] * 1, *["Chapter 2"] * 4, *["Chapter 3"] * 4)) == [f"Chapter {n}" for n in "123"]


def test_the_chapters_of_a_story_inside_a_chapter_are_not_the_books():
    inner = text_of("CHAPTER I", prose(6), "CHAPTER II", prose(6))
    own = [f"CHAPTER {n}" for n in range(1, 6)]
    assert titles(text_of(under(*own[:3]), inner, under(*own[3:]))) == own


def test_scenes_numbered_like_their_chapters():
    scenes = under("I", "II")
    assert titles(text_of("I", scenes, "II", scenes, "III", scenes, under("IV"))) == ROMAN[:4]


@pytest.mark.parametrize(
    ("epilogues", "labels"),
    [
        (["FIRST EPILOGUE: 1851 - 60", "SECOND EPILOGUE"], ["First Epilogue", "Second Epilogue"]),
        (["EPILOGUE"], ["Epilogue"]),
    ],
)
def test_an_epilogue_with_chapters_lies_in_no_book(epilogues, labels):
    parts = ["BOOK ONE: May, 1840", "BOOK TWO", *epilogues]
    book = book_of(text_of(*(text_of(part, under("CHAPTER I", "CHAPTER II")) for part in parts)))
    assert [chapter.part for chapter in book.chapters][::2] == parts
    assert chapter_labels(book.chapters)[1::2] == [f"{part}, Chapter II" for part in ["Book One", "Book Two", *labels]]


def test_labels_tell_the_books_of_a_volume_apart():
    chapters = under("I", "II")
    book = book_of(text_of("VOLUME I", "Book 1: Ebb", chapters, "Book 2: Flood", chapters, under("Epilogue")))
    assert chapter_labels(book.chapters)[::2] == [*(f"Volume I, Book {n}, Chapter I" for n in "12"), "Epilogue"]


def test_a_pattern_that_would_backtrack_without_end_is_matched_or_refused(monkeypatch):
    lines = text_of("Dawn:", "a" * 60 + " was what the clerk had put in the ledger", BODY, under("At dusk:"))
    assert titles(lines, headings=r"(\w+\s?)+:") == ["Dawn:", "At dusk:"]
    monkeypatch.setattr("castlist.ingest.heading_pattern._SECONDS", 0.05)
    with pytest.raises(CastlistError, match="takes too long to match"):
        titles(lines, headings=r"(a|a|aa)+\1b")


@pytest.mark.parametrize("style", ["§ {}", "§{}.", "[{}]"])
@pytest.mark.parametrize("count", [3, 12])
def test_numbers_after_a_section_sign_or_in_brackets(style, count):
    headings = [style.format(number + 1) for number in range(count)]
    assert titles(text_of(*(text_of(heading, *[BODY] * 5) for heading in headings))) == headings
