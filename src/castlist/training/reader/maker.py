"""Make the reader: gather what it learns from, train its two networks, calibrate them and write them out."""

import logging
from dataclasses import replace
from pathlib import Path

from castlist.doc.book import Book
from castlist.doc.people import Cast
from castlist.models.classifier import OnnxClassifier
from castlist.models.tasks import Task
from castlist.people.cast import find_cast
from castlist.people.detection import name_model
from castlist.training.card import write_card
from castlist.training.examples import is_held_out
from castlist.training.litbank import read_litbank
from castlist.training.novels import read_books
from castlist.training.reader.batches import example_of
from castlist.training.reader.export import export_reader
from castlist.training.reader.lessons import first_word_vectors, steps_for, train_reader
from castlist.training.reader.material import Material, gather
from castlist.training.reader.narrator_lessons import labelled_telling, train_narrators
from castlist.training.reader.scores import Score, Temperatures, Trial, penalise_clashes, score_narrators
from castlist.training.workshop import Workshop, too_few

logger = logging.getLogger(__name__)

EPOCHS = 18
_HELD_OUT_ONE_IN = 16  # Labels are dear, and a few books give thousands.
_CLASH = 3.0  # Up to this the held-out labels stay as likely, and in a very short text it outweighs turn-taking.
_NARRATOR_STEPS = 0.4  # for each step of the other network's first course


def make_reader(shop: Workshop, folder: Path) -> None:
    names = shop.models().load(Task.NAMES, OnnxClassifier, name_model.LABELS)

    def cast_of(book: Book) -> Cast:
        logger.info("Finding the cast of %s", book.title)
        return find_cast(book, names)

    litbank = read_litbank(shop.plan.litbank) if shop.plan.litbank else {}
    material = gather(dict(read_books(shop.paths)), cast_of, shop.stretches, litbank)
    learn_from(material, shop, folder)


def learn_from(material: Material, shop: Workshop, folder: Path) -> None:
    tuning, vocabulary = shop.plan.tuning, material.vocabulary
    taught, kept_back = (_books_of(material, held_out=side) for side in (False, True))
    if not (taught.novels and taught.labelled and (taught.narrated or taught.narrated_scenes)):
        raise too_few(Task.READER)
    epochs = tuning.epochs or EPOCHS
    steps = steps_for(taught, epochs)
    logger.info("Training the reader")
    network = train_reader(taught, first_word_vectors(vocabulary, tuning.encoder), steps, tuning, shop.device)
    logger.info("Training the network for narrators")
    narrators = train_narrators(taught, max(1, round(_NARRATOR_STEPS * steps[0])), tuning.seed)

    penalise_clashes(network, vocabulary, _CLASH)
    temperatures, scores = Temperatures(), list[Score]()
    if kept_back.stretches:
        trial = Trial(network, kept_back.stretches, vocabulary)
        temperatures = trial.temperatures()
        scores += trial.scores(temperatures)
    if kept_back.scenes:
        in_scenes = Trial(network, kept_back.scenes, vocabulary).scores(temperatures)
        scores += [replace(score, what=f"In written scenes: {score.what}") for score in in_scenes]
    scores += score_narrators(narrators, [labelled_telling(*each, vocabulary) for each in kept_back.narrated])
    export_reader(folder, (network, narrators), temperatures, vocabulary, example_of(taught.labelled[0], 0).inputs)
    write_card(
        folder,
        shop.plan,
        Task.READER,
        trained=(novel.key for novel in taught.novels),
        held_out=(novel.key for novel in kept_back.novels),
        material=taught,
        weights=sum(table.numel() for each in (network, narrators) for table in each.parameters()),
        epochs=epochs,
        steps=sum(steps),
        device=shop.device.type,
        scores=scores,
    )


def _books_of(material: Material, *, held_out: bool) -> Material:
    def is_wanted(book: str) -> bool:
        return is_held_out(book, _HELD_OUT_ONE_IN) == held_out

    return Material(
        material.vocabulary,
        novels=[novel for novel in material.novels if is_wanted(novel.key)],
        stretches=[sample for sample in material.stretches if is_wanted(sample.book)],
        excerpts=[sample for sample in material.excerpts if is_wanted(sample.book)],
        scenes=[sample for sample in material.scenes if is_wanted(sample.book)],
        narrated=[each for each in material.narrated if is_wanted(each[0].key)],
        narrated_scenes=[each for each in material.narrated_scenes if is_wanted(each[0].key)],
    )
