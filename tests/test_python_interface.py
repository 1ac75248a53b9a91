import numpy
import pytest
from lxml import html
from threadpoolctl import threadpool_info, threadpool_limits

import castlist
from castlist.doc.book import Chapter
from castlist.views.wording import chapter_labels


@pytest.mark.parametrize("name", ["Harriet Ashby", "HATTIE", "miss ashby", "harriet-ashby"])
def test_a_character_is_found_by_any_name(analysis, name):
    assert analysis.character(name).name == "Harriet Ashby"


def test_a_pair_is_found_in_either_order(analysis):
    assert analysis.relation("William", "Katherine").type == analysis.relation("Kate", "Will").type == "spouse"
    assert analysis.relation("Mr. Garland", "Mrs. Tibbet") is None


@pytest.fixture
def many_threads():
    with threadpool_limits(4, "blas"):
        yield


def test_the_explorer_works_on_one_thread_and_leaves_the_programs_limit(saved, many_threads, monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    seen, before, eigh = [], threads(), numpy.linalg.eigh
    monkeypatch.setattr(numpy.linalg, "eigh", lambda matrix: seen.append(threads()) or eigh(matrix))
    castlist.load(saved).explore.distance("Kate", "Will")
    assert (seen, threads()) == ([{1}], before)


def test_the_stages_alone_give_what_the_whole_does(sample, analysis, many_threads):
    stages = castlist.Stages()
    book = stages.read(sample)
    cast, quotes = stages.speech(book, stages.cast(book))
    survey, tracing = stages.survey(book, cast, quotes), stages.trajectories(book, cast)
    meetings = stages.meetings(survey)
    assert (cast.characters, quotes) == (analysis.characters, analysis.quotes)
    assert stages.relations(survey).relations == analysis.relations
    assert (meetings.interactions, tracing.trajectories) == (analysis.interactions, analysis.trajectories)
    assert stages.turning_points(survey, meetings, tracing) == analysis.turning_points


def test_ties_are_a_directed_graph(analysis):
    family = analysis.explore.ties("family")
    assert "parent" in family["mrs-garland"]["kate"]
    assert not family.has_edge("kate", "mrs-garland")
    assert "silas-crowe" in set(analysis.explore.ties()) - set(family)


def test_a_tie_is_known_no_sooner_than_it_holds(analysis):
    assert all(tie.known_from >= tie.chapters[0] for each in analysis.relations for tie in each.history)
    assert analysis.relation("Kate", "Will").known_from == analysis.relation("Will", "Mrs. Garland").known_from == 8


def test_figures_draw_the_analysis(analysis):
    assert (
        tuple(castlist.presence_figure(analysis, ["Hattie"]).data[0].z[0])
        == analysis.character("Hattie").mentions_by_chapter
    )
    assert len(castlist.network_figure(analysis, count=5).data[-1].text) == 5
    talk = [each.strength for each in analysis.interactions if {each.a, each.b} == {"kate", "will"}]
    assert list(castlist.pair_figure(analysis, "Will", "Kate").data[1].y) == talk


def test_a_notebook_shows_the_cast_and_its_ties(analysis):
    assert "Kate is the wife of Will." in html.fromstring(analysis._repr_html_()).text_content()


@pytest.mark.parametrize(
    ("headings", "labels"),
    [
        ([("CHAPTER I. The Drowning", None), ("The Inquest", None)], ["Chapter I", "Section 2"]),
        ([("CHAPTER I", "VOLUME I"), ("CHAPTER II", "VOLUME II")], ["Chapter I", "Chapter II"]),
        ([("CHAPTER I", "VOLUME I"), ("CHAPTER I", "VOLUME II")], ["Volume I, Chapter I", "Volume II, Chapter I"]),
    ],
)
def test_a_chapters_label_tells_it_apart_and_gives_away_no_title(headings, labels):
    assert chapter_labels([Chapter(0, 0, *heading) for heading in headings]) == labels
