"""Seconds for each stage, one after another in one process, and for gensim on the same coded text, as JSON."""

import json
import sys
import tempfile
import time

import numpy as np
from gensim.models import Word2Vec

import castlist
from castlist.signals.embeddings import trainer
from castlist.signals.embeddings.compass import SUBSAMPLING
from castlist.signals.embeddings.methods import space_of


def our_vectors(space):
    corpus, settings = space.corpus, space.settings
    compass = trainer.train_compass(corpus, settings.seed)
    space_of(corpus, compass, space.slices, settings).vectors(range(min(settings.tracked, corpus.characters)))


def gensims_vectors(corpus, paragraphs, parts):
    model = Word2Vec(
        paragraphs,
        sg=1,
        vector_size=trainer.DIMENSIONS,
        window=trainer.WINDOW,
        negative=trainer.NEGATIVES,
        epochs=trainer.compass_epochs(corpus),
        sample=SUBSAMPLING,
        min_count=1,
        workers=2,
    )
    for part in filter(None, parts):
        model.train(part, total_examples=len(part), epochs=trainer.EPOCHS, start_alpha=trainer.RATE)


def main(path, results):
    seconds = {}

    def timed(name, function, *arguments):
        start = time.perf_counter()
        result = function(*arguments)
        seconds[name] = time.perf_counter() - start
        return result

    stages = castlist.Stages()
    trainer.load_kernel()
    book = timed("reading", stages.read, path)
    cast, quotes = timed("speech", stages.speech, book, timed("cast", stages.cast, book))
    survey = timed("survey", stages.survey, book, cast, quotes)
    timed("relations", stages.relations, survey)
    meetings = timed("interaction and tone", stages.meetings, survey)
    tracing = timed("trajectories", stages.trajectories, book, cast)
    timed("turning points", stages.turning_points, survey, meetings, tracing)
    with tempfile.TemporaryDirectory() as out:
        timed("writing all files", castlist.save, castlist.load(results), out)

    space = tracing.space
    cuts = np.flatnonzero(np.diff(space.corpus.paragraphs)) + 1
    paragraphs, homes = [part.tolist() for part in np.split(space.corpus.words, cuts)], space.homes[np.r_[0, cuts]]
    parts = [[paragraphs[index] for index in np.flatnonzero(homes == home)] for home in range(len(space.slices))]
    timed("compass and slices alone", our_vectors, space)
    timed("the same in gensim", gensims_vectors, space.corpus, paragraphs, parts)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
