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


def missed(how):
    """For a case that the shipped reader gets wrong. One that gets it right fails here, to have the mark removed."""
    return pytest.mark.xfail(reason=f"a known miss of the reader: {how}", raises=AssertionError, strict=True)


def speakers(*paragraphs):
    """Of what follows the meeting."""
    return [quote.speaker for quote in voices(MEETING, *paragraphs)[2][4:]]


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (['"Tea?"', '"No."', '"Cake?"', '"No."', '"Bread?"', '"Yes."'], [HALE, FINCH] * 3),
        (['"Will you stay?" she asked.', '"I will," he said.'], [HALE, FINCH]),
        pytest.param(['"And another thing," he went on.'], [FINCH], marks=missed("it says unknown")),
        pytest.param(
            ['"It was long ago.', '"And it was far away."', '"Go on."'],
            [HALE, HALE, FINCH],
            marks=missed("it has the two the other way round"),
        ),
        (["\"He told me 'Go home,' and I went,\" said Mrs. Hale."], [HALE]),
        (['"Yes," said Mr. Finch. "No," said Mrs. Hale.'], [FINCH, HALE]),
        (['Mr. Finch put down his hat. "There is more."'], [FINCH]),
        (["At last Mr. Finch said:", '"There is more."'], [FINCH]),
        (['"There is more, Mrs. Hale."'], [FINCH]),
        (['"No," said Mrs. Hale to Mr. Finch, "not at all."'], [HALE, HALE]),
        (['"Not now," said the woman.'], [HALE]),
        pytest.param(
            ['They had all read "Tides" at home, and called it "dull" too.'], [], marks=missed("it keeps one")
        ),
    ],
    ids=range(12),
)
def test_speakers(paragraphs, expected):
    assert speakers(*paragraphs) == expected


def test_a_speech_that_runs_on_has_one_speaker():
    first, second, answer = speakers('"It was long ago.', '"And it was far away," said Mr. Finch.', '"Go on."')
    assert (first, second, answer) == (FINCH, FINCH, HALE)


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


def test_pronouns():
    book, cast, _ = voices(MEETING, "Mrs. Hale took her hat, and he watched her. She went out.")
    assert words_for(book, cast, "Mrs. Hale", "pronoun") == ["her", "her", "She"]
    assert words_for(book, cast, "Mr. Finch", "pronoun") == ["he"]


@missed("they go to the only man in the cast")
def test_a_strangers_pronouns_go_to_nobody():
    book, cast, _ = voices(MEETING, "A porter came up the lane with his barrow. He was a stranger there.")
    assert words_for(book, cast, "Mr. Finch", "pronoun") == []


def test_in_speech_i_is_the_speaker_and_you_the_hearer_unless_they_are_quoted():
    book, cast, _ = voices(MEETING, """"I told you that she cried, 'I hate you,' and left me," said Mrs. Hale.""")
    assert words_for(book, cast, "Mrs. Hale", "pronoun") == ["I", "me"]
    assert words_for(book, cast, "Mr. Finch", "pronoun") == ["you"]


def test_they_may_be_one_person():
    book, cast, _ = voices(
        "Sasha locks their bike. They pull off their gloves, and Sasha looks up at the window.",
        '"You came," Miriam says. She holds the door.',
        '"Of course, Miriam," Sasha says. They wipe their feet.',
    )
    assert words_for(book, cast, "Sasha", "pronoun")[:2] == ["their", "They"]
    assert words_for(book, cast, "Sasha", "pronoun")[-2:] == ["They", "their"]


def test_they_is_mostly_several_people():
    book, cast, _ = voices(MEETING, "The neighbours stood at their doors. They had heard it all.")
    assert [m for m in cast.mentions if book.text[m.start : m.end] in ("They", "their")] == []


@missed("it says unknown")
def test_mother_is_whoever_answers_the_speaker_to_it():
    def family(child, mother):
        return [f'"Is it late, Mother?" said {child}.', f'"It is," said {mother}.'] * 2 + [prose(12)]

    book, cast, _ = voices(*family("Tom", "Mrs. Hale"), *family("Ned", "Mrs. Finch"))
    assert words_for(book, cast, "Mrs. Hale", "role") == ["Mother"] * 2
    assert words_for(book, cast, "Mrs. Finch", "role") == ["Mother"] * 2


def test_two_speakers_in_one_paragraph_take_turns():
    assert speakers('"Is it far?" asked Mrs. Hale. "Far enough," said Mr. Finch. "For whom?" "For a lady."') == [
        *(HALE, FINCH, HALE, FINCH)
    ]


def test_one_who_is_only_spoken_of_gets_no_lines():
    absent = ['"Dr. Ward is in Paris."', '"Dr. Ward is always in Paris."', '"I shall write to Dr. Ward."', '"Do."']
    assert speakers(*absent) == [HALE, FINCH, HALE, FINCH]


def test_a_letter_is_its_writers():
    _, _, quotes = voices(
        MEETING,
        "Mr. Finch sailed that night. A week later Mrs. Hale had a letter from him, and she read it alone:",
        '"Dear Mrs. Hale,',
        '"I write from the ship, to tell you that I was wrong about the lease.',
        '"Yours truly, Mr. Finch."',
    )
    assert {(quote.speaker, quote.addressee, quote.kind) for quote in quotes[4:]} == {(FINCH, HALE, "letter")}
    assert {quote.kind for quote in quotes[:4]} == {"speech"}


def test_a_thought_is_not_speech():
    (quote,) = voices(MEETING, '"He will never go," thought Mrs. Hale.')[2][4:]
    assert (quote.speaker, quote.addressee, quote.kind) == (HALE, None, "thought")


def test_messages_count_but_a_note_does_not():
    book, _, quotes = voices(
        'Kofi looks at his phone. "It is Meera," Kofi says.',
        *("Meera: where are you", "Kofi: on the bus", "Meera: hurry up"),
        prose(3),
        "Note: the bus was late.",
    )
    assert [(book.text[quote.start : quote.end], quote.speaker, quote.kind) for quote in quotes[1:]] == [
        ("where are you", "meera", "message"),
        ("on the bus", "kofi", "message"),
        ("hurry up", "meera", "message"),
    ]


def test_a_tag_is_surer_than_a_guess():
    *_, tagged, _, bare = voices(MEETING, '"Well," said Dr. Ward.', '"Well," said Dr. Ward.', prose(9), '"Hm."')[2]
    assert tagged.confidence > 0.9 > (bare.confidence or 0)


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


def test_a_heading_names_the_narrator():
    book, cast, quotes = voices(
        *("Chapter 1: Leila", "I cross the yard and knock at the shed where Owen works. He looks up."),
        *('"You are early, Leila."', '"I could not sleep, Owen," I say.'),
        *("Chapter 2: Owen", "I close the shed at six. I walk to the station, where Farid is waiting."),
        *('"You took your time," says Farid.', '"I had a visitor," I say.', "Farid shrugs, and I follow him."),
    )
    chapters = [next(c.title for c in book.chapters if c.start <= each.start < c.end) for each in cast.narrators]
    assert [each.character for each in cast.narrators] == ["leila", "owen"]
    assert chapters == ["Chapter 1: Leila", "Chapter 2: Owen"]
    assert [quote.speaker for quote in quotes] == ["owen", "leila", "farid", "owen"]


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
    for spans in (cast.mentions, quotes, cast.narrators):
        assert all(a.start < a.end <= b.start for a, b in pairwise(spans))
    assert {mention.character for mention in cast.mentions} == ids
    assert {who for quote in quotes for who in (quote.speaker, quote.addressee, *quote.addressees)} <= {*ids, None}
    assert all((quote.speaker is None) == (quote.confidence is None) for quote in quotes)
    assert all(0 < each.confidence <= 1 for each in (*quotes, *cast.mentions) if each.confidence is not None)
    assert all(quote.speaker not in quote.addressees for quote in quotes)
    for character in cast.characters:
        assert len(character.mentions_by_chapter) == len(book.chapters)
        assert sum(character.mentions_by_chapter) == character.mentions
        assert character.first_appearance in {m.start for m in cast.mentions if m.character == character.id}


@missed("whoever answers is taken for the one called")
def test_a_friend_who_answers_to_an_outcry_of_father_is_not_the_father():
    outcry = ['"Oh, Father!" cried Ruth.', '"He will come," said Tom.', '"Thank you, Tom," said Ruth.']
    book, cast, _ = voices(*outcry * 3)
    assert words_for(book, cast, "Tom", "role") == []
