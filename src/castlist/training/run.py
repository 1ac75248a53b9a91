"""Label the books, fine-tune, export and score: all of `castlist train`."""

import json
import logging
import random
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import torch
import transformers

from castlist.book.model import Book
from castlist.book.reading import read_book
from castlist.book.sources import book_files
from castlist.cast import judge
from castlist.cast.casting import find_cast
from castlist.errors import CastlistError
from castlist.models.classifier import OnnxClassifier, load_classifiers
from castlist.relations import passages
from castlist.speech.voices import find_speech
from castlist.training.card import render_card
from castlist.training.device import choose_device
from castlist.training.examples import Example, is_held_out
from castlist.training.export import export
from castlist.training.finetune import finetune
from castlist.training.litbank import litbank_examples
from castlist.training.name_labels import label_names
from castlist.training.plan import Plan, Task
from castlist.training.relation_labels import label_relations
from castlist.training.scoring import score
from castlist.training.tagger import Tagger

logger = logging.getLogger(__name__)
Sources = Mapping[str, Sequence[Example]]


def train(plan: Plan) -> None:
    """Write a folder for each task's model under `plan.out`."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    device = choose_device(plan.device)
    paths = book_files(plan.novels)
    for checkpoint in (plan.encoder, plan.tagger) if Task.NAMES in plan.tasks else (plan.encoder,):
        try:
            transformers.AutoConfig.from_pretrained(checkpoint)
        except (OSError, ValueError) as error:
            raise CastlistError(f"Cannot load {checkpoint}. Check its name and the connection.") from error
    plan.out.mkdir(parents=True, exist_ok=True)
    if Task.NAMES in plan.tasks:
        _make_model(plan, Task.NAMES, judge.LABELS, _name_sources(plan, paths, device), device)
    if Task.RELATIONS in plan.tasks:
        _make_model(plan, Task.RELATIONS, passages.LABELS, _relation_sources(plan, paths), device)


def _books(paths: Sequence[Path]) -> Iterator[tuple[str, Book]]:
    for number, path in enumerate(paths, 1):
        logger.info("Labelling %s (%d of %d)", path.stem, number, len(paths))
        yield path.stem, read_book(path)


def _name_sources(plan: Plan, paths: Sequence[Path], device: torch.device) -> Sources:
    sources = {"LitBank": list(litbank_examples(plan.litbank))} if plan.litbank else {}
    notes_path = plan.out / "tagger-notes.json"
    notes = json.loads(notes_path.read_bytes()) if notes_path.exists() else {}
    tagger = Tagger(plan.tagger, device, notes)
    try:
        sources["Automatic"] = [
            example
            for key, book in _books(paths)
            for example in label_names(book, key, tagger.person_chances, random.Random(f"{plan.seed} {key}"))
        ]
    finally:
        notes_path.write_text(json.dumps(notes), encoding="utf-8")
    return sources


def _relation_sources(plan: Plan, paths: Sequence[Path]) -> Sources:
    own = plan.out if (plan.out / Task.NAMES).is_dir() else None
    names = load_classifiers({Task.NAMES: judge.LABELS}, own)[Task.NAMES]
    return {
        "Surname clusters": [
            example
            for key, book in _books(paths)
            for example in label_relations(
                book, find_speech(book, find_cast(book, names))[0], key, random.Random(f"{plan.seed} {key}")
            )
        ]
    }


def _make_model(plan: Plan, task: Task, labels: Sequence[str], sources: Sources, device: torch.device) -> None:
    examples = [example for source in sources.values() for example in source]
    learned = [example for example in examples if not is_held_out(example.book)]
    if len({example.labels for example in learned}) < 2:
        raise CastlistError(f"The books give too few labels for the {task} model. Give more novels.")
    logger.info("Training the %s model on %d passages", task, len(learned))
    model, tokenizer = finetune(learned, labels, plan.recipe(task), device)
    # An earlier model is replaced only by one that has been loaded and scored.
    with tempfile.TemporaryDirectory(dir=plan.out) as scratch:
        folder = Path(scratch)
        export(model, tokenizer, labels, folder)
        exported = OnnxClassifier(folder, labels)
        scores = [
            row
            for what, source in sources.items()
            for row in score(what, exported, labels, [e for e in source if is_held_out(e.book)])
        ]
        card = render_card(plan, task, examples, scores, model.config.num_hidden_layers, device.type)
        (folder / "README.md").write_text(card, encoding="utf-8")
        (plan.out / task).mkdir(exist_ok=True)
        for path in folder.iterdir():
            path.replace(plan.out / task / path.name)
    logger.info("Wrote %s; its README.md has the scores", plan.out / task)
