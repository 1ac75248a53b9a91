"""Who is who, on passages written for the purpose."""

from difflib import SequenceMatcher
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import book_of, name_model, owner, prose, voices

from castlist.people.cast import find_cast
from castlist.people.detection.candidates import find_candidates
from castlist.people.identity.clusters import cluster


def cast_of(text):
    return find_cast(book_of(text), name_model())


def speaking(*names, times=2):
    """Each name speaks in turn. A leading "f " makes the speaker a woman."""
    turns = [
        f'"It is late," said {name.removeprefix("f ")}, and {"she" if name.startswith("f ") else "he"} sat down.'
        for name in names
    ]
    return "\n\n".join(turns * times)


def addressing(name, times=2):
    return "\n\n".join([f'"Come here, {name}, and look at the tide."'] * times)


@pytest.mark.parametrize(
    "names",
    [
        ("Mr. Hale", "f Mrs. Hale", "f Miss Hale"),
        ("f Ellen Hale", "f Ruth Hale", "f Mrs. Hale", "f Aunt Hale"),
        ("John Reed", "John Rivers"),
        ("Paul Marsh", "f Mrs. Paul Marsh"),
        ("Captain Holt", "Captain Price"),
        ("Captain Holt", "General Holt"),
        ("f Maria", "f Mary"),
        ("f Marian", "f Marion"),
        ("Edward", "Edmund"),
        ("Prince Orlov", "f Princess Orlova"),
        ("Judge Finch", "Peter Finch", "f Mrs. Finch"),
    ],
)
def test_different_people_stay_apart(names):
    cast = cast_of(speaking(*names))
    assert sorted(list(character.aliases) for character in cast.characters) == sorted(
        [name.removeprefix("f ")] for name in names
    )


@pytest.mark.parametrize(
    "names",
    [
        ("Thomas Gray", "Tom Gray", "Tom", "Mr. Gray", "Gray"),
        ("f Ellen Hale", "f Ellen", "f Miss Hale", "f Miss Ellen"),
        ("Sir Hugh Dacre", "Sir Hugh"),
        ("Dr. Finch", "Mr. Finch", "Finch"),
        ("Pyotr Ilyich Orlov", "Pyotr Ilyich", "Prince Orlov"),
        ("f Mrs Abbot", "f Mrs. Abbot"),
    ],
)
def test_one_persons_names_are_joined_each_with_its_reason(names):
    (character,) = cast_of(speaking(*names)).characters
    assert character.aliases == {name.removeprefix("f "): 2 for name in names}
    assert character.reasons.keys() == character.aliases.keys()
    assert character.gender == ("female" if names[0].startswith("f ") else "male")


def test_a_nickname_used_in_speech_joins_its_name():
    cast = cast_of(speaking("f Margaret", times=6) + "\n\n" + addressing("Peggy"))
    assert [character.aliases for character in cast.characters] == [{"Margaret": 6, "Peggy": 2}]


def test_a_nickname_that_the_narrator_uses_too_is_somebody_else():
    cast = cast_of(f"{speaking('f Margaret', times=6)}\n\n{prose(7)}\n\n{speaking('f Peggy', times=4)}")
    assert [character.aliases for character in cast.characters] == [{"Margaret": 6}, {"Peggy": 4}]


def test_a_shared_nickname_joins_neither_to_the_other():
    cast = cast_of(speaking("Edward", "Edmund", times=4) + "\n\n" + addressing("Ned"))
    assert owner(cast, "Edward") != owner(cast, "Edmund")
    assert owner(cast, "Ned") is None


def test_a_father_is_not_his_son():
    cast = cast_of(speaking("Mr. Ward", "George", times=6) + "\n\n" + speaking("George Ward", "f Mrs. Ward"))
    assert owner(cast, "George").aliases == {"George": 6, "George Ward": 2}
    assert owner(cast, "Mr. Ward").aliases == {"Mr. Ward": 6}


def test_a_surname_does_not_go_to_whichever_brother_is_named_more():
    text = speaking("Peter", times=30) + speaking("Peter Lisle", "Adam Lisle") + speaking("Lisle", times=6)
    assert "Lisle" not in owner(cast_of(text.replace('."It', '.\n\n"It')), "Peter").aliases


def test_a_bare_rank_is_settled_at_each_mention():
    scenes = [f"{speaking(name)}\n\nThe Captain rose and put on his hat." for name in ("Captain Holt", "Captain Price")]
    cast = cast_of(f"\n\n{prose(20)}\n\n".join(scenes))
    assert [character.aliases for character in cast.characters] == [
        {"Captain Holt": 2, "Captain": 1},
        {"Captain Price": 2, "Captain": 1},
    ]


@pytest.mark.parametrize(
    "name",
    ["St. John", "d'Arcy", "O'Hara", "Jan van der Berg", "Mme. de Villiers", "Dantès", "Éloïse", "Mr. King"],
)
def test_names_are_found_whole(name):
    assert list(find_candidates(book_of(f"The door opened, and {name} came in with {name}'s dog."))) == [name]


def test_a_word_is_a_name_only_where_it_is_used_as_one():
    book = book_of(
        'It was in May that Will met May. Will laughed, for he had a will of his own. "Will you come?" '
        'asked Will. "May I?" said May. "You may." Poor Will! The Hales had told Mr. Hale. Then Will wept.'
    )
    assert {name: len(spans) for name, spans in find_candidates(book).items()} == {
        "Will": 5,
        "May": 2,
        "Mr. Hale": 1,
    }


def test_a_name_in_a_heading_is_no_mention():
    book = book_of("\n\n".join(f"Chapter {n}. Ann Returns\n\nSo back came Ann. {prose(3)}" for n in (1, 2)))
    assert {name: len(spans) for name, spans in find_candidates(book).items()} == {"Ann": 2}


WORDS = [
    "Ann",
    "ANN",
    "Mr.",
    "Miss",
    "de",
    "Hale",
    "J.",
    "The",
    "Captain",
    "Poor",
    "said",
    "'",
    '"',
    ".",
    "d'Or",
    "\n\n",
]


@given(st.lists(st.sampled_from(WORDS), max_size=40))
def test_mentions_never_overlap_and_spell_an_alias(words):
    text = f"{prose(2)} {' '.join(words)}"
    book, cast = book_of(text), cast_of(text)
    aliases = {character.id: {alias.lower() for alias in character.aliases} for character in cast.characters}
    assert len(aliases) == len(cast.characters)
    assert all(book.plain[m.start : m.end].lower() in aliases[m.character] for m in cast.mentions)
    assert all(a.end <= b.start for a, b in pairwise(cast.mentions))


@given(st.sets(st.text("abc", min_size=1, max_size=7), max_size=12), st.sampled_from([0.15, 0.3]))
def test_clusters_are_the_chains_of_the_plain_sequence_matcher(strings, radius):
    expected = {string: {string} for string in strings}
    for a, b in combinations(sorted(strings), 2):
        if 1 - SequenceMatcher(None, a, b).ratio() <= radius:
            joined = expected[a] | expected[b]
            expected.update(dict.fromkeys(joined, joined))
    found = cluster(strings, radius)
    assert {a: {b for b in strings if found[a] == found[b]} for a in strings} == expected


def answering(called, answerer, caller="Mr. Finch", times=6):
    return "\n\n".join([f'"Is it late, {called}?" said {caller}.', f'"It is," said {answerer}.'] * times)


@pytest.mark.parametrize(("called", "answerer"), [("Mousie", "Mrs. Hale"), ("Ruth", "Mrs. Hale"), ("Dolly", "Ruth")])
def test_whoever_answers_to_a_name_bears_it_and_the_merge_is_listed_as_doubtful(called, answerer):
    cast = cast_of(answering(called, answerer))
    assert owner(cast, called).aliases == {called: 6, answerer: 6}
    assert ["answers to" in doubt.reason for doubt in cast.doubts] == [True]


def test_a_father_who_answers_for_his_son_is_not_his_son():
    scenes = [speaking("Fred", "f Mrs. Hale", "Fred Hale", "f Mrs. Hale", "Adam Hale", times=4), prose(30)]
    cast = cast_of("\n\n".join([*scenes, answering("Fred", "Mr. Hale"), prose(30), speaking("Mr. Hale", times=60)]))
    assert owner(cast, "Fred") != owner(cast, "Mr. Hale")


@pytest.mark.parametrize(
    ("sentence", "is_one"),
    [
        ("In June Nora Finch married Mr. Abbot.", True),
        ("In June Mr. Abbot and Nora Finch were married.", True),
        ("So it was with Nora Finch, now Mrs. Abbot.", True),
        ("In June Nora Finch would not marry Mr. Abbot.", False),
        ("In June Nora Finch spoke of marriage to Mr. Abbot.", False),
    ],
)
def test_a_married_name_joins_the_maiden_name_when_the_book_tells_of_the_wedding(sentence, is_one):
    before, after = speaking("f Nora Finch", "Mr. Abbot", times=4), speaking("f Mrs. Abbot", times=5)
    cast = cast_of("\n\n".join([before, sentence, prose(5), after]))
    assert (owner(cast, "Nora Finch") == owner(cast, "Mrs. Abbot")) == is_one
    assert owner(cast, "Mr. Abbot").gender == "male"


def test_a_russian_short_form_joins_its_name():
    cast = cast_of(speaking("Pyotr Ilyich Orlov", "Pyotr Ilyich", times=4) + "\n\n" + addressing("Petya"))
    assert len(cast.characters) == 1
    assert "Petya" in cast.characters[0].aliases


def test_one_name_that_is_called_old_and_young_is_marked_as_doubtful():
    cast = cast_of("So old Mr. Ward went to bed. At dawn young Mr. Ward rode off to the town.")
    assert [(doubt.alias, "two people" in doubt.reason) for doubt in cast.doubts] == [("Mr. Ward", True)]


def test_those_who_speak_are_cast_and_those_alluded_to_are_not():
    allusions = 'He had read Shakespeare, and she thanked God for it. "Halloo! It is like Shakespeare. Halloo! O God!"'
    cast = cast_of(speaking("the Hatter", "the General", "Toby") + "\n\n" + allusions)
    assert {character.name for character in cast.characters} == {"the Hatter", "the General", "Toby"}


def test_two_names_that_meet_by_accident_are_no_full_name():
    cast = cast_of(speaking("f Ruth", "Paul", "Paul Marsh") + '\n\n"You must tell Ruth Paul has come."')
    assert (owner(cast, "Ruth").aliases, owner(cast, "Ruth").surname) == ({"Ruth": 2}, None)


def test_a_collection_has_a_cast_for_each_story_on_request():
    stories = ["Chapter 1", speaking("John", "John Reed"), "Chapter 2", speaking("John", "John Rivers")]
    _, cast, quotes = voices(*stories, by_story=True)
    assert [(c.story, c.aliases) for c in cast.characters] == [
        (0, {"John": 2, "John Reed": 2}),
        (1, {"John": 2, "John Rivers": 2}),
    ]
    assert [quote.speaker for quote in quotes] == ["john-reed"] * 4 + ["john-rivers"] * 4


def test_miss_is_the_elder_sister_unless_only_the_other_is_there():
    together = (
        speaking("f Ruth Hale", "f Ellen Hale") + "\n\nSo Ruth Hale, the elder, went first. We bowed to Miss Hale."
    )
    apart = speaking("f Ellen Hale") + "\n\nThen we gave Miss Hale her gloves."
    cast = cast_of(f"\n\n{prose(20)}\n\n".join([together, "We often thought of Miss Hale.", apart]))
    assert [character.aliases for character in cast.characters] == [
        {"Ruth Hale": 3, "Miss Hale": 2},
        {"Ellen Hale": 4, "Miss Hale": 1},
    ]


def test_a_given_name_that_two_men_bear_does_not_go_to_the_one_more_often_named_in_full():
    cast = cast_of(
        speaking("Charles", "Charles", "Charles", "Charles Holt", times=12)
        + "\n\n"
        + speaking("Charles Price", times=5)
    )
    assert "Charles" not in owner(cast, "Charles Holt").aliases


def test_a_date_before_a_name_is_no_part_of_it():
    assert list(find_candidates(book_of("On Monday Ruth came, and in June Ruth went."))) == ["Ruth"]
