"""Similarity, interaction and tone over time, and the questions that rest on them."""

import random

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from support import owner

import castlist
from castlist.change_points import find_changes

AT_SEA = ["rope", "sail", "deck", "anchor", "mast", "tide", "oar", "harbour"]
AT_HOME = ["bread", "oven", "kettle", "hearth", "flour", "apron", "broom", "pantry"]
CHAPTERS, SWAP = 14, 8


def chapter(rng, sailor, baker, words):
    def line(who, nouns):
        return f"Then {who} took the {rng.choice(nouns)} to the {rng.choice(nouns)} by the {rng.choice(nouns)}."

    doings = [line(*each) for each in ((sailor, AT_SEA), (baker, AT_HOME), ("Mr. Holt", AT_SEA)) for _ in range(12)]
    at_sea = [f'"That is so," said {who}.' for _ in range(4) for who in ("Mr. Holt", sailor)]
    ashore = [f'"That is {words}," said {who}.' for _ in range(4) for who in ("Mr. Lane", "Miss Reed")]
    return "\n\n".join([*at_sea, *rng.sample(doings, len(doings)), *ashore])


@pytest.fixture(scope="module")
def planted():
    """Two women change places at chapter 8, and with that Mr. Holt's company. At 5 another couple sours."""
    rng, women = random.Random(0), ("Mrs. Abbot", "Mrs. Finch")
    return castlist.analyze(
        chapters=[
            chapter(
                rng,
                *(women if index < SWAP else women[::-1]),
                words="kind and gentle" if index < 5 else "cruel and hateful",
            )
            for index in range(CHAPTERS)
        ]
    )


def turns(analysis, a, b, signal):
    return [point for point in analysis.explore.turning_points(a, b) if point.signal == signal]


def test_an_exchange_of_parts_is_located(planted):
    (point,) = turns(planted, "Mrs. Abbot", "Mrs. Finch", "exchange")
    before, after = point.passages
    assert point.chapter == SWAP
    assert before.start < planted.chapters[SWAP].start <= after.start


def test_likeness_follows_the_words_around_a_character(planted):
    explore = planted.explore
    assert [explore.closest("Mr. Holt", at)[0].name for at in (1, 13)] == ["mrs-abbot", "mrs-finch"]
    (point,) = turns(planted, "Mr. Holt", "Mrs. Abbot", "similarity")
    assert (point.chapter, point.after > point.before) == (SWAP, True)
    assert explore.counterparts("Mrs. Finch", then=2, now=13)[0].name == "mrs-abbot"
    assert {who for who, change in explore.changes() if change > 0.5} >= {"mrs-abbot", "mrs-finch"}
    assert dict(explore.changes())["mr-holt"] < 0.1


def test_the_words_that_describe_and_that_drive_a_change(planted):
    assert {word for word, _ in planted.explore.describing_words("Mrs. Abbot", 13, 4)} <= set(AT_HOME)
    going, coming = planted.explore.driving_words("Mrs. Abbot", 5, 13, 3)
    assert {word for word, _ in going} <= set(AT_SEA)
    assert {word for word, _ in coming} <= set(AT_HOME)


def test_talk_and_tone_turn_where_they_were_made_to(planted):
    strength = {(row.b, row.chapter): row.strength for row in planted.interactions if row.a == "mr-holt"}
    assert strength["mrs-abbot", 7] > 2 * strength.get(("mrs-finch", 7), 0)
    assert strength["mrs-finch", 8] > 2 * strength.get(("mrs-abbot", 8), 0)
    assert [point.chapter for point in turns(planted, "Mr. Holt", "Mrs. Finch", "interaction")] == [SWAP]
    (point,) = turns(planted, "Mr. Lane", "Miss Reed", "tone")
    assert (point.chapter, point.before > 0 > point.after) == (5, True)
    kind, cruel = (planted.text[span.start : span.end] for span in point.passages)
    assert ("kind" in kind, "cruel" in cruel) == (True, True)
    tones = {row.chapter: row for row in planted.tones if (row.a, row.b) == ("miss-reed", "mr-lane")}
    assert tones[12].tone < 0 < tones[4].tone
    assert "cruel" in planted.text[tones[12].start : tones[12].end]


def test_any_word_can_be_tracked_also_after_loading(planted, tmp_path):
    castlist.save(planted, tmp_path)
    curve = castlist.load(tmp_path).explore.distance("Mrs. Abbot", "kettle")
    assert curve == planted.explore.distance("mrs abbot", "Kettle")
    assert curve.cosine[13] + curve.margin[13] < curve.cosine[5] - curve.margin[5]


def test_the_network_of_a_chapter_and_up_to_it(analysis):
    tibbet = owner(analysis, "Mrs. Tibbet").id
    alone, so_far = (analysis.explore.network(5, cumulative=each) for each in (False, True))
    assert (tibbet in alone, tibbet in so_far) == (False, True)
    assert so_far.size("weight") == pytest.approx(
        sum(row.strength for row in analysis.interactions if row.chapter <= 5)
    )
    assert sum(value for _, value in so_far.nodes(data="centrality")) == pytest.approx(1, abs=1e-3)
    whole = analysis.explore.network().nodes
    kate, will, tom, silas = (whole[owner(analysis, name).id]["community"] for name in ("Kate", "Will", "Tom", "Silas"))
    assert kate == will != tom == silas


def test_vectors_open_in_gensim(analysis, tmp_path):
    castlist.save(analysis, tmp_path)
    vectors = KeyedVectors.load_word2vec_format(tmp_path / "vectors.bin", binary=True)
    curve = analysis.trajectories.distances[0]
    assert vectors.distance(f"@{curve.a}#0", f"@{curve.b}#0") == pytest.approx(curve.cosine[0], abs=1e-3)
    assert ("mill" in vectors, "@mrs-tibbet#5" in vectors) == (True, False)


def test_the_papers_figures_take_one_call_each(analysis):
    curves = [trace for trace in castlist.distance_figure(analysis, "Kate", ["Will", "tide"]).data if trace.name]
    assert [trace.y for trace in curves] == [
        analysis.explore.distance("Kate", each).cosine for each in ("Will", "tide")
    ]
    assert len(castlist.distance_figure(analysis).data) == 8
    path = castlist.path_figure(analysis, projection="scaling").data[0]
    assert list(zip(path.x, path.y, strict=True)) == [each for each in analysis.trajectories.paths[0].positions if each]


def test_a_series_has_its_boundaries_marked(sample, tmp_path):
    text = sample.read_text(encoding="utf-8")
    first, second = tmp_path / "one.txt", tmp_path / "two.txt"
    first.write_text(text[: text.index("CHAPTER VII\n")], encoding="utf-8")
    second.write_text(text[text.index("CHAPTER VII\n") :], encoding="utf-8")
    assert [shape.x0 for shape in castlist.distance_figure(castlist.analyze([first, second])).layout.shapes] == [6.5]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda x: x.closest("Harriett", 2), "Did you mean 'Harriet'"),
        (lambda x: x.closest("Mrs. Tibbet", 5), "does not occur in slice 5"),
        (lambda x: x.closest("Kate", 12), "Give 0 to 11"),
        (lambda x: x.network(-1), "no chapter -1"),
        (lambda x: x.distance("Kate", "zeppelin"), "too rare"),
    ],
)
def test_a_question_without_an_answer_says_why(analysis, ask, message):
    with pytest.raises(castlist.CastlistError, match=message):
        ask(analysis.explore)


@given(st.integers(7, 20), st.integers(7, 20), st.integers(0, 99))
def test_a_clear_step_is_found_through_noise_and_gaps(before, after, seed):
    values = np.r_[np.zeros(before), 99, np.ones(after)] + np.random.default_rng(seed).normal(
        0, 0.05, before + after + 1
    )
    changes = find_changes(values, np.r_[np.ones(before), 0, np.ones(after)])
    assert [change.at for change in changes if change.after - change.before > 0.5] == [before + 1]


def test_noise_seldom_passes_for_a_change():
    rng = np.random.default_rng(0)
    assert sum(bool(find_changes(rng.exponential(size=30), rng.uniform(1, 9, 30))) for _ in range(300)) <= 8
