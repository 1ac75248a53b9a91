"""Models read a few passages, not the book. This chooses them."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def spread(items: Sequence[T], count: int) -> list[T]:
    """Up to `count` items from all over the sequence. The first few of them are far apart too."""
    golden_steps = ((0.3 + step * 0.618034) % 1 for step in range(4 * min(count, len(items))))
    return [items[index] for index in dict.fromkeys(int(at * len(items)) for at in golden_steps)][:count]
