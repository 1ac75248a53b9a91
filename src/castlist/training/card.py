"""A model's card: its data, licence, command and scores."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from castlist.models.tasks import Task
from castlist.training.plan import ENCODER, Plan

_TEMPLATES = Environment(
    loader=PackageLoader("castlist.training", "cards"), undefined=StrictUndefined, keep_trailing_newline=True
)


def write_card(
    folder: Path, plan: Plan, task: Task, trained: Iterable[str], held_out: Iterable[str] = (), **facts: object
) -> None:
    """`trained` has the book of each example."""
    books = list(trained)
    card = _TEMPLATES.get_template(f"{task}.md.jinja").render(
        task=task,
        plan=plan,
        encoder=_public(plan.tuning.encoder),
        default_encoder=plan.tuning.encoder == ENCODER,
        tagger=_public(plan.tagger),
        size=len(books),
        trained=sorted(set(books)),
        held_out=sorted(set(held_out)),
        **facts,
    )
    (folder / "README.md").write_text(card, encoding="utf-8")


def _public(checkpoint: str) -> str:
    """Cards are shared, so a local checkpoint goes by its folder's name alone."""
    return Path(checkpoint).name if Path(checkpoint).is_dir() else checkpoint
