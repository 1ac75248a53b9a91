"""Make the two shipped models that classify a passage: the name model and the paper's."""

import json
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from castlist.models.classifier import OnnxClassifier
from castlist.models.tasks import Task
from castlist.people.detection import name_model
from castlist.relations import sentences
from castlist.training.card import write_card
from castlist.training.examples import Example, is_held_out
from castlist.training.export import export
from castlist.training.finetune import finetune
from castlist.training.litbank_names import litbank_examples
from castlist.training.name_labels import label_names
from castlist.training.novels import read_books
from castlist.training.scoring import score
from castlist.training.surname_labels import label_relations
from castlist.training.tagger import Tagger
from castlist.training.workshop import Workshop, too_few

logger = logging.getLogger(__name__)


def make_name_model(shop: Workshop, folder: Path) -> None:
    plan = shop.plan
    sources = {"LitBank": list(litbank_examples(plan.litbank))} if plan.litbank else {}
    notes_path = plan.out / "tagger-notes.json"
    notes = json.loads(notes_path.read_bytes()) if notes_path.exists() else {}
    tagger = Tagger(plan.tagger, shop.device, notes)
    try:
        sources["Automatic"] = [
            example
            for key, book in read_books(shop.paths)
            for example in label_names(book, key, tagger.person_probabilities, shop.rng(key))
        ]
    finally:
        notes_path.write_text(json.dumps(notes), encoding="utf-8")
    _make(shop, folder, Task.NAMES, name_model.LABELS, sources)


def make_papers_model(shop: Workshop, folder: Path) -> None:
    examples = [
        e for each in shop.novels() for e in label_relations(each.book, each.cast, each.key, shop.rng(each.key))
    ]
    _make(shop, folder, Task.PAPER, sentences.LABELS, {"Surname clusters": examples})


def _make(
    shop: Workshop, folder: Path, task: Task, labels: Sequence[str], sources: Mapping[str, Sequence[Example]]
) -> None:
    learned = [example for source in sources.values() for example in source if not is_held_out(example.book)]
    if len({example.labels for example in learned}) < 2:
        raise too_few(task)
    logger.info("Training the %s model on %d passages", task, len(learned))
    recipe = shop.plan.recipe(task)
    model, tokenizer = finetune(learned, labels, recipe, shop.device)
    export(model, tokenizer, labels, folder)
    exported = OnnxClassifier(folder, labels)
    tested = {what: [e for e in source if is_held_out(e.book)] for what, source in sources.items()}
    write_card(
        folder,
        shop.plan,
        task,
        (example.book for example in learned),
        (example.book for source in tested.values() for example in source),
        scores=[row for what, source in tested.items() for row in score(what, exported, labels, source)],
        recipe=recipe,
        layers=model.config.num_hidden_layers,
        device=shop.device.type,
    )
