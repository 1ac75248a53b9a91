"""Ties from passages, with the shipped models."""

import pytest
from support import owner, prose

import castlist

OPENING = """Ruth Hale lived by the mill, and she was up early. "It is cold," said Ruth, as she drew on her gloves.

Tom Finch came by with his cart, and he stopped. "So it is," said Tom, and he rubbed his hands.

Mrs. Abbot looked out of her door. "Come in, both of you," said Mrs. Abbot, and she put the kettle on.

Ruth thanked Mrs. Abbot, and Tom followed Ruth inside. Mrs. Abbot gave Tom the chair by the fire."""


def story(*paragraphs, corrections="", folder=None, chapters=None):
    path = folder and folder / "corrections.txt"
    if path:
        path.write_text(corrections, encoding="utf-8")
    parts = chapters or ["\n\n".join([OPENING, prose(3), *paragraphs])]
    return castlist.analyze(chapters=parts, corrections=path)


def tie(analysis, a, b):
    pair = {owner(analysis, a).id, owner(analysis, b).id}
    return next((each for each in analysis.relations if {each.a, each.b} == pair), None)


def kinship(analysis, a, b):
    """The type, if a is that to b."""
    found = tie(analysis, a, b)
    if found and found.category == "family":
        is_forward = found.a == owner(analysis, a).id or found.type in ("spouse", "sibling", "cousin", "in_law")
        return found.type if is_forward else f"inverse {found.type}"
    return None


@pytest.mark.parametrize(
    ("sentence", "a", "expected", "b"),
    [
        ("Ruth went home with her brother Tom.", "Tom", "sibling", "Ruth"),
        ("Mrs. Abbot was Ruth's aunt.", "Mrs. Abbot", "uncle_aunt", "Ruth"),
        ("Tom, the only son of Mrs. Abbot, was idle.", "Mrs. Abbot", "parent", "Tom"),
        ("In June Tom married Ruth, and the whole village came to the wedding.", "Tom", "spouse", "Ruth"),
        ("Ruth wrote to her cousin Tom every week.", "Tom", "cousin", "Ruth"),
    ],
)
def test_a_stated_tie_is_found_with_its_passage(sentence, a, expected, b):
    analysis = story(sentence)
    assert kinship(analysis, a, b) == expected
    found = tie(analysis, a, b)
    assert (found.basis, analysis.text[found.evidence[0].start : found.evidence[0].end]) == ("stated", sentence)


@pytest.mark.parametrize(
    "trap",
    [
        '"Ruth is like a sister to me," said Tom.',
        '"If Ruth were my wife, I should be happy," said Tom.',
        '"Sit down, my dear child," said Mrs. Abbot.\n\n"Thank you," said Ruth.',
        "Tom was engaged to Ruth that spring, but Ruth broke off the engagement, and they never married.",
        'Father Benet came from the abbey. "Bless me, Father," said Ruth.\n\n"Go in peace," said Father Benet.',
        'Brother Giles kept the gate. "Good day, Brother Giles," said Tom.\n\n"Good day," said Brother Giles.',
        "Ruth and her brother had never heard of Tom before that day.",
    ],
)
def test_the_traps_make_no_family(trap):
    assert [each for each in story(trap).relations if each.category == "family"] == []


def test_a_wifes_sister_is_an_in_law_though_he_calls_her_sister():
    analysis = story(
        'Ellen Hale was Ruth\'s sister. "I am glad," said Ellen, and she smiled at her sister Ruth.',
        'Tom married Ruth in June. Ruth was a good wife to her husband Tom. "Come, sister," said Tom.',
        '"I am coming," said Ellen.',
    )
    assert kinship(analysis, "Tom", "Ellen") == "in_law"
    assert {claim.type for claim in tie(analysis, "Tom", "Ellen").follows_from} == {"spouse", "sibling"}


def test_those_whom_a_wedding_makes_kin_have_a_tie_before_it():
    analysis = story(
        chapters=[
            f"{OPENING}\n\nMrs. Abbot was Ruth's mother. Tom was in love with Ruth, and Ruth was engaged to Tom.",
            "In June Tom married Ruth. Ruth and her husband Tom took the mill. Tom was proud of his wife Ruth.",
        ]
    )
    before, after = tie(analysis, "Tom", "Mrs. Abbot").history
    assert (before.category != "family", before.chapters, after.type, after.chapters) == (True, (0,), "in_law", (1,))


def test_a_half_brother_is_marked():
    found = tie(story("Tom was Ruth's half-brother. Ruth loved her half-brother Tom."), "Tom", "Ruth")
    assert (found.type, found.qualifier) == ("sibling", "half")


def test_statements_that_contradict_each_other_are_listed(tmp_path):
    slip = "Tom was Ruth's uncle."
    analysis = story("Tom was Ruth's brother. Ruth's brother Tom was tall. Ruth loved her brother Tom.", prose(), slip)
    (found,) = analysis.contradictions
    assert (found.held.type, found.stated.type) == ("sibling", "uncle_aunt")
    assert analysis.text[found.stated.evidence[0].start : found.stated.evidence[0].end] == slip
    castlist.save(analysis, tmp_path)
    assert slip in (tmp_path / "review.txt").read_text(encoding="utf-8")
    assert castlist.load(tmp_path).contradictions == analysis.contradictions


def test_cousins_who_marry_have_both_ties_in_their_history():
    analysis = story(
        chapters=[
            f"{OPENING}\n\nTom was Ruth's cousin. Ruth liked her cousin Tom.",
            "Tom was in love with Ruth. By Easter Ruth was engaged to Tom.",
            "In June Tom married Ruth. Ruth and her husband Tom took the mill. Tom was proud of his wife Ruth.",
        ]
    )
    found = tie(analysis, "Tom", "Ruth")
    assert found.type == "spouse"
    assert [(each.type, each.chapters) for each in found.history] == [
        ("cousin", (0, 1, 2)),
        ("lover", (1,)),
        ("spouse", (2,)),
    ]


def test_friends_who_fall_out_are_first_friends_and_then_enemies():
    warm = "Tom smiled kindly at Ruth. Ruth thanked Tom, glad of so faithful a friend. Tom helped Ruth cheerfully. "
    cold = "Tom sneered at Ruth in a fury. Ruth hated Tom, and cursed him bitterly. Tom threatened Ruth with ruin. "
    analysis = story(chapters=[f"{OPENING}\n\n{warm}", *[warm * 2] * 5, *[cold * 2] * 6])
    assert [(each.type, each.chapters[0], each.chapters[-1]) for each in tie(analysis, "Tom", "Ruth").history] == [
        ("friend", 0, 5),
        ("enemy", 6, 11),
    ]


def test_a_correction_sets_a_tie_and_what_follows_is_derived(tmp_path):
    analysis = story(
        "Ruth went home with her brother Tom.", corrections="relation: Mrs Abbot -> Mother of ruth", folder=tmp_path
    )
    assert (tie(analysis, "Mrs. Abbot", "Ruth").basis, tie(analysis, "Mrs. Abbot", "Ruth").confidence) == (
        "correction",
        1,
    )
    assert (kinship(analysis, "Mrs. Abbot", "Tom"), tie(analysis, "Mrs. Abbot", "Tom").basis) == ("parent", "derived")


@pytest.mark.parametrize("value", ["not brother of Ruth", "unrelated to Ruth", "employer of Ruth"])
def test_a_correction_removes_a_tie_and_what_followed_from_it(tmp_path, value):
    text = "Ruth went home with her brother Tom. Mrs. Abbot was Ruth's mother."
    assert kinship(story(text), "Mrs. Abbot", "Tom") == "parent"
    analysis = story(text, corrections=f"relation: Tom -> {value}", folder=tmp_path)
    assert (kinship(analysis, "Tom", "Ruth"), kinship(analysis, "Mrs. Abbot", "Tom")) == (None, None)
    assert analysis.contradictions == ()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("relation: Tom -> bruther of Ruth", "line 1: no tie is called 'bruther'.*Did you mean 'brother'"),
        ("relation: Tom -> brother of Rooth Hale", "Did you mean 'Ruth Hale'"),
        ("relation: Tom -> Ruth", "write it as"),
        ("relation: Tom -> father of Tom Finch", "one character"),
        ("relation: Tom -> father of Ruth\nrelation: Ruth -> mother of Tom", "line 2: this cannot hold.*line 1"),
    ],
)
def test_a_mistaken_correction_gets_its_line(tmp_path, lines, message):
    with pytest.raises(castlist.CastlistError, match=message):
        story(corrections=lines, folder=tmp_path)
