import re

from hypothesis import given
from hypothesis import strategies as st

from castlist.doc import tokens
from castlist.doc.tokens import Tokens

texts = st.text("abÉİ𝒜 '-1.\n", max_size=40)  # noqa: RUF001


def rows(found):
    return list(found.rows(found.starts >= 0))


@given(texts)
def test_tokens_are_the_runs_of_letters(text):
    assert rows(Tokens.cut(text)) == [(*run.span(), run[0].lower()) for run in re.finditer(r"[^\W\d]+", text)]


@given(texts, st.sampled_from("'-"))
def test_a_mark_between_letters_joins_them(text, mark):
    words = re.finditer(rf"[^\W\d]+(?:{mark}[^\W\d]+)*", text)
    assert rows(Tokens.cut(text).joined(mark)) == [(*word.span(), word[0].lower()) for word in words]


def test_a_long_text_is_cut_as_a_short_one_is(monkeypatch):
    whole = rows(Tokens.cut(text := "The tide's late again, and the mill-wheel stands"))
    monkeypatch.setattr(tokens, "_AT_ONCE", 3)
    assert rows(Tokens.cut(text)) == whole
