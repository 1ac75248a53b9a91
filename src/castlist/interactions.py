"""How much two characters are together in each chapter."""

from collections import Counter, deque
from dataclasses import dataclass

from castlist.book.model import Book
from castlist.cast.model import Cast, Mention
from castlist.spans import Spans

_REACH = 300  # characters


@dataclass(frozen=True)
class Interaction:
    a: str
    b: str
    chapter: int
    strength: float


def find_interactions(book: Book, cast: Cast) -> tuple[Interaction, ...]:
    """Strength counts the times that one of the pair is named shortly after the other."""
    counts: Counter[tuple[int, str, str]] = Counter()
    recent: deque[Mention] = deque()
    chapters = Spans.over(book.chapters).locate(cast.spans.starts).tolist()
    for mention, chapter in zip(cast.mentions, chapters, strict=True):
        while recent and recent[0].start < max(mention.start - _REACH, book.chapters[chapter].start):
            recent.popleft()
        for other in {earlier.character for earlier in recent} - {mention.character}:
            counts[chapter, min(other, mention.character), max(other, mention.character)] += 1
        recent.append(mention)
    return tuple(Interaction(a, b, chapter, float(count)) for (chapter, a, b), count in sorted(counts.items()))
