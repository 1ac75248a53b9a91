"""All of `castlist train`: check the inputs, then make each model and put it in its place."""

import logging
import tempfile
from pathlib import Path

from castlist.errors import CastlistError
from castlist.models.tasks import Task
from castlist.training.device import check_checkpoint
from castlist.training.own_model import make_own_model
from castlist.training.pair_model import make_pair_model
from castlist.training.plan import Plan
from castlist.training.reader.maker import make_reader
from castlist.training.sentence_models import make_name_model, make_papers_model
from castlist.training.tie_model import make_tie_model
from castlist.training.workshop import Workshop

logger = logging.getLogger(__name__)

_MAKERS = {
    Task.NAMES: make_name_model,
    Task.READER: make_reader,
    Task.TIES: make_tie_model,
    Task.PAIRS: make_pair_model,
    Task.PAPER: make_papers_model,
    Task.OWN: make_own_model,
}


def train(plan: Plan) -> None:
    """Write a folder for each task's model under `plan.out`."""
    workshop = Workshop(plan)
    if plan.tasks != (Task.PAIRS,):
        check_checkpoint(plan.tuning.encoder)
    if Task.NAMES in plan.tasks:
        check_checkpoint(plan.tagger)
    try:
        plan.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CastlistError(f"Cannot write to {plan.out}: {error.strerror}. Choose another folder.") from error
    for task in plan.tasks:
        # An earlier model is replaced only by one that is whole.
        with tempfile.TemporaryDirectory(dir=plan.out) as scratch:
            _MAKERS[task](workshop, Path(scratch))
            (plan.out / task).mkdir(exist_ok=True)
            for path in Path(scratch).iterdir():
                path.replace(plan.out / task / path.name)
        logger.info("Wrote %s; its README.md has the scores", plan.out / task)
