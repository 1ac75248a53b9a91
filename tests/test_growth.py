"""Huge families and casts: the short cuts change no answer, and past a limit the refusal comes at once."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import castlist
from castlist.people.detection import name_model
from castlist.relations import family
from castlist.relations.family import Family

PEOPLE = "abcdefg"
links = st.tuples(
    st.sampled_from(PEOPLE), st.sampled_from(["parent", "sibling", "spouse", "uncle_aunt"]), st.sampled_from(PEOPLE)
)


class Thorough(Family):
    """Without the index, it searches the generations for every tie."""

    def _index(self, one, other):
        pass


@given(st.lists(links.filter(lambda link: link[0] != link[2]), min_size=6, max_size=25))
def test_the_short_cuts_give_the_family_that_a_full_search_does(stated):
    quick, thorough = (kind(dict.fromkeys(PEOPLE)) for kind in (Family, Thorough))
    assert [quick.add(link, 1.0) for link in stated] == [thorough.add(link, 1.0) for link in stated]
    assert quick.facts == thorough.facts


def brood(count):
    kin = Family(dict.fromkeys(["father", *map(str, range(count))]))
    for child in range(count):
        kin.add(("father", "parent", str(child)), 1.0)
    return kin


def test_the_generations_are_searched_for_each_child_and_not_for_each_pair(monkeypatch):
    searches, search = [], Family._descent
    monkeypatch.setattr(Family, "_descent", lambda *given, **more: searches.append(1) or search(*given, **more))
    assert len(brood(30).facts) == 30 + 30 * 29 // 2
    assert len(searches) <= 3 * 30


def test_a_family_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(family, "MOST_TIES", 100)
    with pytest.raises(castlist.CastlistError, match="limit of 100 ties"):
        brood(15)


def test_too_many_names_are_refused_before_a_model_reads_them(monkeypatch):
    monkeypatch.setattr("castlist.models.encoder.Encoder._read", lambda *_: pytest.fail("a model was asked"))
    names = ("Q" + "".join(letters) for letters in itertools.product("aeioubdklm", repeat=4))
    text = "\n".join(
        f"It was {name} who saw that {name} was in." for name in itertools.islice(names, name_model.MOST_NAMES + 1)
    )
    with pytest.raises(castlist.CastlistError, match=r"8,001 different names, and the limit .* is 8,000"):
        castlist.analyze(text=text)
