"""Vectors in word2vec's binary format, which gensim and most other tools read."""

from castlist.signals.embeddings.corpus import character_word
from castlist.views.analysis import Analysis


def to_word2vec(analysis: Analysis) -> bytes:
    """Every word for the whole text, then each tracked character in each slice that mentions them, as `@id#slice`."""
    vectors = analysis.vectors
    rows = list(zip(vectors.vocabulary.tolist(), analysis.explore.space.whole(), strict=True))
    for column, path in enumerate(analysis.trajectories.paths):
        word = character_word(path.character)
        rows += [(f"{word}#{at}", vectors.slices[at, column]) for at, count in enumerate(path.mentions) if count]
    heading = f"{len(rows)} {vectors.words.shape[1]}\n".encode()
    return heading + b"".join(f"{word} ".encode() + vector.astype("<f4").tobytes() + b"\n" for word, vector in rows)
