"""`castlist candidates`, `train` and `experiment`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from castlist.cli.terminal import one_line_errors, progress
from castlist.errors import CastlistError
from castlist.models.tasks import Task
from castlist.training.plan import ENCODER, TAGGER, Device, Plan, Tuning

Encoder = Annotated[str, typer.Option(help="The hub checkpoint or folder to fine-tune.")]
Layers = Annotated[int | None, typer.Option(min=1, help="How many of the encoder's layers to keep.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="Passes over the labels.")]
LearningRate = Annotated[float | None, typer.Option(min=1e-8, help="At its peak.")]
OnDevice = Annotated[Device, typer.Option(help="'auto' takes CUDA if there is any.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For sampling and for training.")]


def candidates(
    novels: Annotated[Path, typer.Argument(help="A novel, or a folder of novels.")],
    out: Annotated[Path, typer.Option(help="The CSV file to make.")] = Path("sentences.csv"),
    most: Annotated[int, typer.Option(min=1, help="Sentences from each book.")] = 200,
) -> None:
    """Export sentences that name two characters, for you to label."""
    with _reporting():
        from castlist.training.candidates import export_candidates

        count = export_candidates(novels, out, most)
    typer.echo(f"Wrote {count} sentences to {out}. Fill in the label column, then run: castlist train --labels {out}")


def train(
    novels: Annotated[Path | None, typer.Argument(help="A folder of novels; labelled sentences need none.")] = None,
    out: Annotated[Path, typer.Option(help="The folder for the models.")] = Path("models"),
    labels: Annotated[Path | None, typer.Option(help="Learn your own relation from this CSV file.")] = None,
    only: Annotated[Task | None, typer.Option(help="Make just this model.")] = None,
    litbank: Annotated[Path | None, typer.Option(help="LitBank's folder, for the name model and the reader.")] = None,
    stretches: Annotated[Path | None, typer.Option(help="A folder of labels, for the reader.")] = None,
    passages: Annotated[Path | None, typer.Option(help="Labelled passages, for the tie model.")] = None,
    trees: Annotated[Path | None, typer.Option(help="Labelled pairs, for the pair model.")] = None,
    encoder: Encoder = ENCODER,
    tagger: Annotated[str, typer.Option(help="The named-entity model that labels names.")] = TAGGER,
    layers: Layers = None,
    epochs: Epochs = None,
    learning_rate: LearningRate = None,
    device: OnDevice = Device.AUTO,
    seed: Seed = 0,
) -> None:
    """Train a relation of your own, or castlist's models. Needs the 'train' extra."""
    usual = (Task.NAMES, *([Task.READER] if stretches else []), Task.TIES, *([Task.PAIRS] if trees else []), Task.PAPER)
    tasks = (only,) if only else (Task.OWN,) if labels else usual
    tuning = Tuning(encoder, layers, epochs, learning_rate, device, seed)
    with _reporting():
        from castlist.training import run

        run.train(Plan(novels, out, tasks, tuning, litbank, tagger, passages, trees, labels, stretches))


def experiment(
    novels: Annotated[Path, typer.Argument(help="A folder of novels; each is left out in turn.")],
    transfer: Annotated[Path | None, typer.Option(help="Another novel, to test on after learning from all.")] = None,
    folds: Annotated[bool, typer.Option(help="Leave each book out; without, only the transfer is run.")] = True,
    truth: Annotated[Path | None, typer.Option(help="True family ties, to check the automatic labels.")] = None,
    encoder: Encoder = ENCODER,
    layers: Layers = None,
    epochs: Epochs = None,
    learning_rate: LearningRate = None,
    device: OnDevice = Device.AUTO,
    seed: Seed = 0,
) -> None:
    """Run the paper's experiment, and print its tables. Needs the 'train' extra."""
    tuning = Tuning(encoder, layers, epochs, learning_rate, device, seed)
    with _reporting():
        from castlist.training.experiment import run_experiment

        typer.echo(run_experiment(novels, transfer, tuning, truth, with_folds=folds), nl=False)


@contextmanager
def _reporting() -> Iterator[None]:
    with one_line_errors(), progress(lambda message: typer.echo(message, err=True)):
        try:
            yield
        except ModuleNotFoundError as error:
            hint = "In castlist's folder, run: pip install '.[train]'"
            raise CastlistError(f"Training needs {error.name}. {hint}") from error
