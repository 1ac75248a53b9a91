import pytest
from support import book_of, owner, prose

import castlist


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


def test_a_speaker_is_given_only_where_a_tag_names_one():
    text = '"Go," said Ann, "now."\n\n"Why, Ann?"\n\nMr. Hale said, "No."\n\nThey called it "home" then, did Mr. Hale.'
    analysis = castlist.analyze(text=f"{text}\n\n{prose(2)}")
    ann, hale = owner(analysis, "Ann").id, owner(analysis, "Mr. Hale").id
    found = [(analysis.text[quote.start : quote.end], quote.speaker) for quote in analysis.quotes]
    assert found == [("Go,", ann), ("now.", ann), ("Why, Ann?", None), ("No.", hale)]
