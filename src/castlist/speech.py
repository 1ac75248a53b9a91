"""Direct speech, and its speaker where a tag in the same paragraph names one."""

from collections import defaultdict
from dataclasses import dataclass

from castlist.book.model import Book
from castlist.cast.cues import is_speech_tag
from castlist.cast.model import Cast
from castlist.spans import Span

_SPEECH_ENDS = ",.!?;:—'\")"


@dataclass(frozen=True)
class Quote(Span):
    speaker: str | None


def find_quotes(book: Book, cast: Cast) -> tuple[Quote, ...]:
    tagged: dict[int, set[str]] = defaultdict(set)
    paragraphs, voices = book.paragraphs.locate(cast.spans.starts), book.quotations.locate(cast.spans.starts)
    for mention, paragraph, voice in zip(cast.mentions, paragraphs.tolist(), voices.tolist(), strict=True):
        if voice < 0 and is_speech_tag(book.plain, mention):
            tagged[paragraph].add(mention.character)
    speakers = {paragraph: names.pop() for paragraph, names in tagged.items() if len(names) == 1}
    homes = book.paragraphs.locate(book.quotations.starts).tolist()
    return tuple(
        Quote(start, end, speakers.get(paragraph))
        for (start, end), paragraph in zip(book.quotations, homes, strict=True)
        # A title or a word in quotation marks has no punctuation of its own.
        if book.plain[end - 1] in _SPEECH_ENDS or book.plain[end + 1 : end + 2] in ("—", "\n")
    )
