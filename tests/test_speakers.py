"""Who says what to whom, who narrates, and what the pronouns stand for."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import owner, prose, voices, words_for

MEETING = (
    '"Good day," said Mrs. Hale.\n\n"Good day," said Mr. Finch.\n\n"Sit," said Mrs. Hale.\n\n"Thanks," said Mr. Finch.'
)
HALE, FINCH = "mrs-hale", "mr-finch"


def speakers(*paragraphs):
    """Of what follows the meeting."""
    return [quote.speaker for quote in voices(MEETING, *paragraphs)[2][4:]]


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (['"Tea?"', '"No."', '"Cake?"', '"No."', '"Bread?"', '"Yes."'], [HALE, FINCH] * 3),
        (['"Will you stay?" she asked.', '"I will," he said.'], [HALE, FINCH]),
        (['"And another thing," he went on.'], [FINCH]),
        (['"It was long ago.', '"And it was far away."', '"Go on."'], [HALE, HALE, FINCH]),
        (["\"He told me 'Go home,' and I went,\" said Mrs. Hale."], [HALE]),
        (['"Yes," said Mr. Finch. "No," said Mrs. Hale.'], [FINCH, HALE]),
        (['Mr. Finch put down his hat. "There is more."'], [FINCH]),
        (["At last Mr. Finch said:", '"There is more."'], [FINCH]),
        (['"There is more, Mrs. Hale."'], [FINCH]),
        (['"No," said Mrs. Hale to Mr. Finch, "not at all."'], [HALE, HALE]),
        (['"Not now," said the woman.'], [HALE]),
        (['They had all read "Tides" at home, and called it "dull" too.'], []),
    ],
    ids=range(12),
)
def test_speakers(paragraphs, expected):
    assert speakers(*paragraphs) == expected


def test_a_speaker_who_is_not_in_the_cast_is_unknown():
    _, _, quotes = voices('"Who is it?" said Mr. Finch.', '"The milk," said a girl.', '"Come in," said Mr. Finch.')
    assert [(quote.speaker, quote.basis) for quote in quotes] == [(FINCH, "tag"), (None, None), (FINCH, "tag")]


def test_addressees():
    _, _, quotes = voices(MEETING, '"Come in, Dr. Ward," said Mrs. Hale.', '"I will," said Dr. Ward.')
    assert [quote.addressee for quote in quotes] == [FINCH, HALE, FINCH, HALE, "dr-ward", HALE]


def test_dashes_and_plays():
    dashes = ["—It is cold, said Mrs. Hale.", "—It is, said Mr. Finch."] * 2 + ["—Shut the door, then."]
    play = ["HALE. It is cold.", "FINCH. It is."] * 2 + ["FINCH. I will shut the door."]
    assert [quote.speaker for quote in voices(prose(1), *dashes)[2]] == [HALE, FINCH, HALE, FINCH, HALE]
    assert [quote.speaker for quote in voices(prose(1), *play)[2]] == ["hale", "finch", "hale", "finch", "finch"]


def test_pronouns_are_resolved_only_where_little_else_is_possible():
    book, cast, _ = voices(
        MEETING,
        "Mrs. Hale took her hat, and he watched her. She went out.",
        prose(12),
        "She was never seen again.",
        "Mrs. Hale met a woman in the lane. She was tall.",
    )
    assert words_for(book, cast, "Mrs. Hale", "pronoun") == ["her", "her", "She"]
    assert words_for(book, cast, "Mr. Finch", "pronoun") == ["he"]


def test_mother_is_whoever_answers_the_speaker_to_it():
    def family(child, mother):
        return [f'"Is it late, Mother?" said {child}.', f'"It is," said {mother}.'] * 2 + [prose(12)]

    book, cast, _ = voices(*family("Tom", "Mrs. Hale"), *family("Ned", "Mrs. Finch"), '"Mother is out," said Tom.')
    assert words_for(book, cast, "Mrs. Hale", "role") == ["Mother"] * 3
    assert words_for(book, cast, "Mrs. Finch", "role") == ["Mother"] * 2


def told_by(name, other="Mr. Finch", times=4):
    exchange = [f'"Come in, {name}," said {other}.', '"In a moment," I said, and I took off my boots.']
    return "\n\n".join(["I went down to the quay, as I did on most days.", *exchange * times])


def test_a_narrator_who_is_named_only_by_others_is_the_protagonist():
    _, cast, quotes = voices(told_by("Ruth"))
    assert [(c.name, c.is_narrator) for c in cast.characters] == [("Ruth", True), ("Mr. Finch", False)]
    assert [quote.speaker for quote in quotes] == [FINCH, "ruth"] * 4


def test_a_narrator_without_a_name_is_a_character_too():
    _, cast, quotes = voices(told_by("sir"))
    assert (cast.characters[0].name, cast.characters[0].gender, quotes[1].speaker) == ("the narrator", None, "narrator")


def test_a_narrators_two_names_are_one_person():
    _, cast, _ = voices(told_by("Ruth", times=5), told_by("Miss Lisle", "Dr. Ward", times=5))
    assert owner(cast, "Ruth").aliases == {"Ruth": 5, "Miss Lisle": 5}


@pytest.mark.parametrize(
    "headings", [("Chapter 1", "Chapter 2"), ("Letter 1: Ruth to Ellen", "Letter 2: Ellen to Ruth")]
)
def test_narrators_who_change(headings):
    _, _, quotes = voices(headings[0], told_by("Ruth", "Ellen", 7), headings[1], told_by("Ellen", "Ruth", 7))
    assert [quote.speaker for quote in quotes] == ["ellen", "ruth"] * 7 + ["ruth", "ellen"] * 7


def test_an_authors_aside_makes_no_narrator():
    _, cast, _ = voices(MEETING, prose(40), "I have said, and I say again, that it was a dull town.")
    assert [character.id for character in cast.characters] == [HALE, FINCH]


PIECES = [
    *('"', '"', "'", ",", ".", "?", "—", "\n\n", "\n\n", "said", "I", "my", "she", "her", "him", "the man", "Mother"),
    *("Mrs. Hale", "Mr. Finch", "Ruth", "RUTH.", "the Captain", "and", "married", "Chapter 2"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=70))
def test_mentions_and_quotes_are_in_order_and_belong_to_the_cast(pieces):
    book, cast, quotes = voices(MEETING, prose(3), " ".join(pieces).replace(" ,", ",").replace('" ', '"'))
    ids = {character.id for character in cast.characters}
    for spans in (cast.mentions, quotes):
        assert all(a.start < a.end <= b.start for a, b in pairwise(spans))
    assert {mention.character for mention in cast.mentions} == ids
    assert {who for quote in quotes for who in (quote.speaker, quote.addressee)} <= {*ids, None}
    for character in cast.characters:
        assert len(character.mentions_by_chapter) == len(book.chapters)
        assert sum(character.mentions_by_chapter) == character.mentions
        assert character.first_appearance == next(m.start for m in cast.mentions if m.character == character.id)


def test_a_friend_who_answers_to_an_outcry_of_father_is_not_the_father():
    outcry = ['"Oh, Father!" cried Ruth.', '"He will come," said Tom.', '"Thank you, Tom," said Ruth.']
    book, cast, _ = voices(*outcry * 3)
    assert words_for(book, cast, "Tom", "role") == []
