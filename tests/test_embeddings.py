from dataclasses import replace

import numpy as np
import pytest
from gensim.models import Word2Vec
from hypothesis import given
from hypothesis import strategies as st
from sklearn.manifold import TSNE, trustworthiness
from sklearn.metrics import roc_auc_score
from support import book_of, prose

from castlist import CastlistError, Settings
from castlist.doc.people import Cast
from castlist.ingest.loader import read_book
from castlist.settings import Initialisation
from castlist.signals.embeddings import trainer
from castlist.signals.embeddings.compass import SUBSAMPLING
from castlist.signals.embeddings.corpus import build_corpus
from castlist.signals.embeddings.projection import project
from castlist.signals.embeddings.space import unit
from castlist.signals.embeddings.trainer import train_compass, train_slices
from castlist.signals.slices import cut_slices


@pytest.fixture(scope="module")
def corpus(sample, analysis):
    return build_corpus(read_book(sample), Cast(analysis.characters, analysis.mentions))


@pytest.fixture(scope="module")
def compass(corpus):
    return train_compass(corpus, seed=3)


@pytest.mark.parametrize("start", Initialisation)
def test_slices_leave_the_compass_bit_identical(corpus, compass, analysis, start):
    contexts, vectors = compass.contexts.tobytes(), compass.vectors.tobytes()
    trained = train_slices(corpus, compass, analysis.chapters, range(len(corpus.vocabulary)), start)
    assert compass.contexts.tobytes() == contexts
    assert compass.vectors.tobytes() == vectors
    assert not np.array_equal(trained[0], compass.vectors)


@pytest.mark.parametrize("start", Initialisation)
def test_training_only_the_characters_equals_training_every_word(corpus, compass, analysis, start):
    every = train_slices(corpus, compass, analysis.chapters, range(len(corpus.vocabulary)), start)
    characters = [5, 0, 3]
    some = train_slices(corpus, compass, analysis.chapters, characters, start)
    assert some.tobytes() == every[:, characters].tobytes()


def test_static_slices_start_from_the_whole_text_and_dynamic_ones_from_the_last(corpus, compass, analysis):
    absent = corpus.vocabulary.index("@mrs-tibbet")  # named in chapter four, and not in five
    static, dynamic = (train_slices(corpus, compass, analysis.chapters, [absent], s)[:, 0] for s in Initialisation)
    assert np.array_equal(static[4], compass.vectors[absent])
    assert np.array_equal(dynamic[4], dynamic[3])
    assert not np.array_equal(dynamic[4], static[4])


def test_the_seed_decides_the_compass(corpus, compass):
    assert train_compass(corpus, seed=3).contexts.tobytes() == compass.contexts.tobytes()
    assert train_compass(corpus, seed=4).contexts.tobytes() != compass.contexts.tobytes()


def held_out_quality(corpus):
    """For this kernel and for gensim: how well W.W' tells unseen paragraphs' neighbours from shuffled ones."""
    is_seen = corpus.paragraphs % 5 > 0
    seen = replace(corpus, words=corpus.words[is_seen], paragraphs=corpus.paragraphs[is_seen])
    ours = train_compass(seen, seed=0)
    theirs = Word2Vec(
        [part.tolist() for part in np.split(seen.words, np.flatnonzero(np.diff(seen.paragraphs)) + 1)],
        sg=1,
        vector_size=trainer.DIMENSIONS,
        window=trainer.WINDOW,
        negative=trainer.NEGATIVES,
        epochs=trainer.compass_epochs(seen),
        alpha=trainer.RATE,
        sample=SUBSAMPLING,
        min_count=1,
        workers=1,
    )
    row = np.array([theirs.wv.key_to_index.get(word, -1) for word in range(len(corpus.vocabulary))])
    unseen = corpus.words[~is_seen & (row[corpus.words] >= 0)]
    centres, neighbours = np.r_[unseen[:-1], unseen[:-2]], np.r_[unseen[1:], unseen[2:]]
    shuffled = np.random.default_rng(0).permutation(neighbours)

    def auc(vectors, contexts):
        scores = [np.sum(vectors[centres] * contexts[others], axis=1) for others in (shuffled, neighbours)]
        return roc_auc_score(np.repeat([0, 1], len(centres)), np.concatenate(scores))

    return auc(ours.vectors, ours.contexts), auc(theirs.wv.vectors[row], theirs.syn1neg[row])


def test_the_compass_is_as_good_as_gensims(corpus):
    ours, gensims = held_out_quality(corpus)
    assert gensims > 0.53
    assert ours >= gensims - 0.005


def test_the_compass_is_as_good_as_gensims_on_a_novel(data):
    ours, gensims = held_out_quality(build_corpus(read_book(data / "novels/persuasion.txt"), Cast((), ())))
    assert gensims > 0.55
    assert ours >= gensims - 0.005


def chaptered(count):
    return book_of("\n\n".join(f"Chapter {number}\n\n{prose(6)}" for number in range(1, count + 1)))


@given(
    st.integers(1, 160),
    st.one_of(
        st.builds(Settings),
        st.builds(Settings, slice_chapters=st.integers(1, 200)),
        st.builds(Settings, slice_length=st.integers(200, 9000)),
    ),
)
def test_every_word_is_in_exactly_one_slice(chapters, settings):
    book = chaptered(chapters)
    slices = cut_slices(book, settings)
    assert [letter for piece in slices for letter in book.text[piece.start : piece.end] if letter != "\n"] == list(
        book.text.replace("\n", "")
    )


def test_slices_by_chapter_by_group_and_by_length():
    book = chaptered(7)
    assert [piece.label for piece in cut_slices(book, Settings())] == [f"Chapter {n}" for n in range(1, 8)]
    groups = cut_slices(book, Settings(slice_chapters=3))
    assert [piece.label for piece in groups] == ["Chapters 1–3", "Chapters 4–6", "Chapter 7"]
    assert [piece.start for piece in cut_slices(book, Settings(slice_length=1000))] == [0, 1000, 2000, 3000]


def test_a_book_without_chapters_goes_in_even_sections():
    sizes = [piece.end - piece.start for piece in cut_slices(book_of(prose(2000)), Settings())]
    assert len(sizes) == 20
    assert max(sizes) - min(sizes) <= 1


def test_too_many_slices_are_refused():
    with pytest.raises(CastlistError, match="limit is 5,000"):
        cut_slices(book_of(prose(13_000)), Settings(slice_length=200))


@pytest.mark.parametrize("count", [1, 2, 3, 4, 40])
def test_any_number_of_points_can_be_projected(count):
    for vectors in (np.random.default_rng(0).random((count, 8), dtype=np.float32), np.ones((count, 8), np.float32)):
        points = project(unit(vectors), seed=0)
        assert points.shape == (count, 2)
        assert np.isfinite(points).all()


@pytest.mark.parametrize("most_fitted", [850, 60])
def test_the_projection_keeps_neighbours_as_well_as_scikit_learns(analysis, monkeypatch, most_fitted):
    monkeypatch.setattr("castlist.signals.embeddings.projection._MOST_FITTED", most_fitted)
    vectors = unit(analysis.vectors.slices)[np.array([path.mentions for path in analysis.trajectories.paths]).T > 0]
    assert 80 < len(vectors) < 850
    theirs = TSNE(perplexity=30, max_iter=500, random_state=0).fit_transform(vectors)
    assert trustworthiness(vectors, project(vectors, seed=0)) >= trustworthiness(vectors, theirs) - 0.02
