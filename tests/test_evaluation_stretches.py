"""Labelling a stretch for the reader: the sheet, the checks and the entry."""

import tomllib

import pytest
from typer.testing import CliRunner

from castlist.ingest.loader import read_book
from castlist.training.letters import Letters
from castlist.training.reader.labels import parse_label, read_stretches
from evaluation.cli import app

PASSAGE = """I waited on the quay while the old sailor coiled his rope.

“She is late,” he said, “and I am cold.”

“Aunt Ruth went for her brother,” said Ada. A man-servant and a boy went by.

“Who is there?”
"""
SHEET = """I#1 waited on the quay while the old sailor#2 coiled his#3 rope.
[4]"She#5 is late," he#6 said, [+7]"and I am cold."
[8]"Aunt Ruth went for her#9 brother#10," said Ada. A man-servant and a boy went by.
[11]"Who is there?"
"""
ANSWERS = """A u = I
B m = the sailor
C f = Aunt Ruth | Zoë "Ruth" Hale
D f = Ada
1A 2B 3B 4B>AD 5C 6B
8D>B 9C 10? 11?
"""


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "quay.txt"
    path.write_text(PASSAGE, encoding="utf-8")
    return path


def run(book, at=0, answers=None):
    words = ["label", "stretch", str(book), "--at", str(at)]
    if answers is not None:
        path = book.with_name("answers.txt")
        path.write_text(answers, encoding="utf-8")
        words += ["--answers", str(path)]
    return CliRunner().invoke(app, words)


def place(number):
    return "".join("abcdefghij"[int(digit)] for digit in str(number))


def stretches_in(book, entries):
    text = read_book(book).text
    return text, list(read_stretches("quay", tomllib.loads(entries), Letters(text)))


def test_the_sheet_numbers_quotations_and_words_for_people(book):
    assert f"--- label from here\n{SHEET}--- after" in run(book).stdout


def test_a_long_book_gives_a_lead_in_and_only_a_few_narrator_marks(book):
    book.write_text("".join(f"I rowed to {place(day)} on day {day}, in the rain.\n\n" for day in range(600)))
    lead_in, stretch = run(book, 0.4).stdout.split("--- after")[0].split("--- label from here")
    assert "day 230," in lead_in
    assert "day 250," in stretch
    assert 6500 < len(stretch) < 7500
    assert stretch.count("I#") == 5


def test_the_entry_is_read_back_at_the_same_words(book):
    text, [stretch] = stretches_in(book, run(book, answers=ANSWERS).stdout)
    expected = [
        *[("I waited", "A"), ("sailor", "B"), ("his", "B"), ("She", "B>AD"), ("She", "C"), ("he said", "B")],
        *[("and I", "B>AD"), ("Aunt", "D>B"), ("her", "C"), ("Who", "?>?")],
    ]
    assert stretch.labels == [(text.index(words), parse_label(label)) for words, label in expected]
    assert stretch.people["C"] == ["Aunt Ruth", 'Zoë "Ruth" Hale']
    assert (stretch.start, stretch.end) == (text.index("I waited"), text.index("?"))


def test_entries_can_be_appended_even_without_people(book):
    entries = run(book, answers=ANSWERS).stdout + run(book, 1, "1->-").stdout
    text, [_, last] = stretches_in(book, entries)
    assert last.labels == [(text.index("Who"), parse_label("->-"))]


def test_all_faults_are_named_at_once(book):
    done = run(book, answers="B m = Tom\nB m = |\nC q = Ruth\n2B>B 3B/t 4B 5B 6B 6B 8B>Z 9x 10- 11x 12B B7")
    assert (done.exit_code, done.stdout) == (1, "")
    for fault in (
        "B has no name",
        "B is listed twice",
        "'C q = Ruth' is not a person",
        "6 is answered twice",
        "'B7' is not a number with a label",
        "12 is not on the sheet",
        "1 is missing",
        "2: it is the word 'sailor'",
        "3: it is the word 'his'",
        "4: it is a quotation",
        "5: it is 'She', but B is male",
        "8: Z is not listed",
        "9: it is the word 'her'",
    ):
        assert fault in done.stderr


def test_a_stretch_whose_key_stands_earlier_too_is_refused(book):
    book.write_text(f"{PASSAGE}\n{PASSAGE}", encoding="utf-8")
    assert "Try another --at" in run(book, 0.55).stderr


@pytest.mark.parametrize("at", [-0.1, 40, "nan"])
def test_a_share_outside_the_book_is_refused(book, at):
    assert "from 0 to 1" in run(book, at).stderr
