"""A reader's corrections win over the models, and a mistake in them is pointed out."""

import contextlib
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import owner, snapshot, voices, words_for

import castlist
from castlist import CastlistError
from castlist.corrections.parsing import FORMS, parse_corrections

STORY = [
    '"It is late," said Ruth Hale, and she rose.',
    '"So it is," said Thomas Gray, and he took the cat on his knee.',
    '"The cat is wet, Ruth," said Tom Gray.',
    '"It is always wet," said Zoë O’Hara, and she laughed.',
    '"Not in June," said Mr. Finch, as I poured the tea.',
    '"No, not in June," said Zoë O’Hara. Mr. Finch nodded at Ruth Hale.',
]


def corrected(corrections):
    return voices(*STORY, corrections=corrections)


def test_merge():
    _, cast, quotes = corrected("merge: Zoë O'Hara -> Ruth")
    ruth = owner(cast, "Ruth")
    assert ruth.aliases == {"Ruth Hale": 2, "Zoë O'Hara": 2, "Ruth": 1}
    assert ruth.reasons["Zoë O'Hara"] == "set in the corrections"
    assert quotes[3].speaker == ruth.id


def test_split_and_then_merge_moves_one_name():
    assert owner(corrected("")[1], "Tom Gray") == owner(corrected("")[1], "Thomas Gray")
    assert owner(corrected("split: Tom Gray")[1], "Tom Gray").aliases == {"Tom Gray": 1}
    cast = corrected("split: Tom Gray\nmerge: Tom Gray -> Mr. Finch")[1]
    assert owner(cast, "Mr. Finch").aliases == {"Mr. Finch": 2, "Tom Gray": 1}


def test_a_merge_that_the_reader_confirms_is_no_longer_doubtful():
    (doubt,) = corrected("")[1].doubts
    assert corrected(f"merge: {doubt.alias} -> Thomas Gray")[1].doubts == ()


def test_rename_and_gender():
    cast = corrected("rename: Ruth -> Miss R., the elder\ngender: Miss R., the elder -> unknown")[1]
    assert (owner(cast, "Ruth").name, owner(cast, "Ruth").gender) == ("Miss R., the elder", None)


def test_add_and_ignore():
    _, cast, quotes = corrected("add: the cat\ngender: the cat -> male\nignore: Mr. Finch")
    assert (owner(cast, "the cat").aliases, owner(cast, "the cat").gender) == ({"the cat": 2}, "male")
    assert owner(cast, "Mr. Finch") is None
    assert "mr-finch" not in {quote.speaker for quote in quotes}


def test_narrator():
    book, cast, _ = corrected("narrator: Ruth")
    assert owner(cast, "Ruth").is_narrator
    assert "I" in words_for(book, cast, "Ruth", "pronoun")
    book, cast, _ = corrected('narrator: Ruth\nnarrator: "It is always wet" -> Tom Gray')
    assert "I" in words_for(book, cast, "Tom Gray", "pronoun")
    assert "I" not in words_for(book, cast, "Ruth", "pronoun")


def test_one_mention():
    book, cast, _ = corrected('mention: "is wet, [Ruth]" -> Zoe O\'Hara\nmention: "and [she] rose" -> nobody')
    assert words_for(book, cast, "Zoë O'Hara", "name") == ["Ruth", "Zoë O’Hara", "Zoë O’Hara"]
    assert owner(cast, "Zoë O'Hara").aliases == {"Zoë O'Hara": 2, "Ruth": 1}
    assert owner(cast, "Ruth Hale").aliases == {"Ruth Hale": 2}
    assert words_for(book, cast, "Ruth Hale", "pronoun") == []


def test_one_speaker_even_against_a_tag():
    quotes = corrected('speaker: "so it is" -> Mr. Finch\nspeaker: "It is late" -> nobody')[2]
    assert [(quote.speaker, quote.basis) for quote in quotes[:2]] == [(None, "correction"), ("mr-finch", "correction")]


@pytest.mark.parametrize(
    "line",
    [
        "  MERGE :  zoe o’hara  →  RUTH   # as she says herself",
        "merge Zoë O'Hara --> Ruth",
        "merge:\t“Zoe\u0308 O'Hara” => “Ruth”",
        "Merge: Zoë O'Hara –> Ruth\r",
    ],
)
def test_a_line_as_people_type_it(line):
    assert corrected(f"# Mine\n\n{line}\n")[1] == corrected("merge: Zoë O'Hara -> Ruth")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("marge: Ruth -> Tom Gray", "Did you mean 'merge'?"),
        ("merge: Ruth Hail -> Tom Gray", "Did you mean 'Ruth Hale'?"),
        ('speaker: "So it is" -> Mr. Fitch', "Did you mean 'Mr. Finch'?"),
        ("gender: Ruth -> femal", "Did you mean 'female'?"),
        ('speaker: "It is allways wet" -> Ruth', "Did you mean '.*is always wet"),
        ("merge: Ruth, Tom Gray", "write it as merge: NAME -> NAME"),
        ('mention: "is wet, Ruth" -> Ruth', "in brackets"),
        ('speaker: "not in June" -> Ruth', "2 times. Quote more"),
        ('speaker: "on his knee" -> Ruth', "not in direct speech"),
        ("add: Rover", "never has 'Rover'"),
    ],
)
def test_a_mistake_gets_its_line_and_a_suggestion(line, message):
    with pytest.raises(CastlistError, match=f"^corrections.txt, line 3: .*{message}"):
        corrected(f"# Mine\n\n{line}")


WORDS = [
    "Ruth",
    "Tom Gray",
    "Mr. Finch",
    "nobody",
    "the cat",
    "male",
    '"So it is"',
    '"and [he] took"',
    "[",
    "#",
    "",
    "*",
]


@given(st.lists(st.tuples(st.sampled_from(list(FORMS)), st.sampled_from(WORDS), st.sampled_from(WORDS)), max_size=4))
def test_any_corrections_give_a_sound_cast_or_a_clear_error(lines):
    with contextlib.suppress(CastlistError):
        _, cast, quotes = corrected("\n".join(f"{a}: {b} -> {c}".removesuffix(" -> ") for a, b, c in lines))
        assert {quote.speaker for quote in quotes} <= {None, *(character.id for character in cast.characters)}


def test_the_blank_file_shows_every_action_in_a_valid_form():
    blank = files("castlist.corrections").joinpath("blank.txt").read_text(encoding="utf-8")
    examples = [line[2:] for line in blank.splitlines() if line[2:].split(":")[0] in FORMS]
    assert parse_corrections(blank, "blank").lines == ()
    assert {line.action for line in parse_corrections("\n".join(examples), "blank").lines} == set(FORMS)


def test_a_line_from_the_review_is_applied_on_every_rerun_and_the_file_is_never_changed(sample, tmp_path):
    first = castlist.analyze(sample, tmp_path)
    review = (tmp_path / "review.txt").read_text(encoding="utf-8")
    assert review.index(first.doubts[0].alias) < review.index("The whole cast")
    assert "split: Hattie\n" in review
    parse_corrections(review, "review.txt")
    mine = "split: Hattie\r\nrename: Kate -> Katharina\r\n".encode("utf-16")
    (tmp_path / "corrections.txt").write_bytes(mine)
    for _ in range(2):
        castlist.analyze(sample, tmp_path)
        saved = castlist.load(tmp_path)
        assert (owner(saved, "Hattie").aliases, owner(saved, "Kate").name) == ({"Hattie": 4}, "Katharina")
        assert (tmp_path / "corrections.txt").read_bytes() == mine

    (tmp_path / "corrections.txt").write_text("ignore: Katee")
    before = snapshot(tmp_path)
    with pytest.raises(CastlistError, match="Did you mean 'Kate'"):
        castlist.analyze(sample, tmp_path)
    assert snapshot(tmp_path) == before
