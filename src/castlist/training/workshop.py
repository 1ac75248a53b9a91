"""What the makers of the models share. Each input is read, and so checked, before the slow work."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from castlist.errors import CastlistError
from castlist.ingest.sources import book_files
from castlist.models.library import Models
from castlist.models.tasks import Task
from castlist.training.device import choose_device
from castlist.training.label_files import read_labels
from castlist.training.novels import Novel, read_novels, rows_by_book
from castlist.training.plan import Plan
from castlist.training.reader.material import LabelFolder, read_label_folder
from castlist.training.tie_labels import read_passage_labels
from castlist.training.trees import check_tree_rows


class Workshop:
    def __init__(self, plan: Plan) -> None:
        for task, given, option in ((Task.OWN, plan.labels, "--labels"), (Task.PAIRS, plan.trees, "--trees")):
            if task in plan.tasks and given is None:
                raise CastlistError(f"The {task} model learns from a CSV file. Give it with {option}.")
        if Task.READER in plan.tasks and plan.stretches is None:
            raise CastlistError("The reader learns from a folder of labels. Give it with --stretches.")
        self.plan, self.device = plan, choose_device(plan.tuning.device)
        self.labels = read_labels(plan.labels) if plan.labels else []
        if plan.novels is None and (plan.tasks != (Task.OWN,) or not any(row.sentence for row in self.labels)):
            raise CastlistError("Give a folder of novels. Only labelled sentences can do without one.")
        self.paths = book_files(plan.novels) if plan.novels else []
        self.passages = read_passage_labels(plan.passages) if plan.passages else {}
        self.stretches = read_label_folder(plan.stretches) if plan.stretches else LabelFolder()
        trees = read_labels(plan.trees) if plan.trees else []
        check_tree_rows(trees)
        self.trees = rows_by_book(trees, self.paths)

    def models(self) -> Models:
        """Those that have been made so far, and the shipped ones for the rest."""
        return Models(self.plan.out if any((self.plan.out / task).is_dir() for task in Task) else None)

    def novels(self, paths: Sequence[Path] | None = None) -> Iterator[Novel]:
        return read_novels(self.paths if paths is None else paths, self.models())

    def rng(self, key: str) -> random.Random:
        return random.Random(f"{self.plan.tuning.seed} {key}")


def too_few(task: Task) -> CastlistError:
    return CastlistError(f"The books give too few labels for the {task} model. Give more novels.")
