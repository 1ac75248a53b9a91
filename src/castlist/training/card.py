"""A model's card: its data, licence, command and scores."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from castlist.training.examples import Example, is_held_out
from castlist.training.plan import ENCODER, Plan, Task
from castlist.training.scoring import Score


def render_card(
    plan: Plan, task: Task, examples: Sequence[Example], scores: Sequence[Score], layers: int, device: str
) -> str:
    books = sorted({example.book for example in examples})
    templates = Environment(
        loader=PackageLoader("castlist.training", ""), undefined=StrictUndefined, keep_trailing_newline=True
    )
    return templates.get_template("card.md.jinja").render(
        task=task,
        recipe=plan.recipe(task),
        encoder=_public(plan.encoder),
        default_encoder=plan.encoder == ENCODER,
        tagger=_public(plan.tagger),
        litbank=plan.litbank is not None,
        layers=layers,
        device=device,
        passages=sum(not is_held_out(example.book) for example in examples),
        trained=[book for book in books if not is_held_out(book)],
        held_out=[book for book in books if is_held_out(book)],
        scores=scores,
    )


def _public(checkpoint: str) -> str:
    """Cards are shared, so a local checkpoint goes by its folder's name alone."""
    return Path(checkpoint).name if Path(checkpoint).is_dir() else checkpoint
