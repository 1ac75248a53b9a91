import pytest
from support import book_of


def pieces(text, kind):
    book = book_of(text)
    return [book.text[start:end] for start, end in getattr(book, kind)]


def test_sentences():
    sentences = ['"Is Mr. J. Hale in?" she asked.', "So was I.", '"No!"', "He was at St. Mary's, i.e. out."]
    assert pieces(" ".join(sentences), "sentences") == sentences


@pytest.mark.parametrize(
    ("text", "quotations"),
    [
        ('"Go," she said. "Now."', ["Go,", "Now."]),
        ("“He said ‘no,’ twice.”", ["He said ‘no,’ twice."]),
        ("'It's the girls' hat,' said Ann. 'Give 'em it.'", ["It's the girls' hat,", "Give 'em it."]),
        ("She read 'Tides' in bed. 'Dull,' she said.", ["Tides", "Dull,"]),
        ('"It was long ago.\n\n"And far away."', ["It was long ago.", "And far away."]),
        ('"But I—" he began—"I will."', ["But I—", "I will."]),
        ("`Come in,' she said.", ["Come in,"]),
    ],
)
def test_quotations(text, quotations):
    assert pieces(text, "quotations") == quotations


def test_speech_after_a_dash():
    text = "So they went.\n\n—Come in, said Ruth. It is cold.\n\n—Is it? he asked, turning to the door.\n\n—Very."
    assert pieces(text, "quotations") == ["Come in,", "It is cold.", "Is it?", "Very."]


def test_a_plays_speech_leaves_out_its_directions():
    text = "It is a room.\n\nRUTH. Come in. [She rises.] It is cold.\n\nMRS. HALE [at the door]. Is it?"
    assert pieces(text, "quotations") == ["Come in.", "It is cold.", "Is it?"]
