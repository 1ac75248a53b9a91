"""What the words around a name say about its bearer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from castlist.doc.book import Book
from castlist.doc.lookup import name_key
from castlist.doc.people import Gender
from castlist.doc.spans import Span
from castlist.english.grammar import is_place, is_speech_tag, is_vocative, pronoun_after
from castlist.english.names import parse_name


@dataclass(frozen=True)
class NameCues:
    mentions: int
    speech_tags: int
    addressed: int
    as_place: int
    with_article: int
    pronouns: Counter[Gender]
    has_personal_title: bool

    @property
    def is_epithet(self) -> bool:
        """As in "the Miller"."""
        return self.with_article > self.mentions / 2

    @property
    def is_person(self) -> bool | None:
        """The answer, where the cues leave no doubt."""
        if self.has_personal_title or self.speech_tags >= max(2, self.mentions / 50):
            return True
        if self.as_place >= max(3, 0.15 * self.mentions, min(5, 0.3 * self.mentions)) and not self.speech_tags:
            return False
        return None


def read_cues(book: Book, name: str, spans: Sequence[Span]) -> NameCues:
    text, parsed = book.plain, parse_name(name)
    voices = book.quotations.locate([span.start for span in spans]).tolist()
    return NameCues(
        mentions=len(spans),
        speech_tags=sum(is_speech_tag(text, span) or _sends_message(book, span) for span in spans),
        addressed=sum(is_vocative(text, span) for span, voice in zip(spans, voices, strict=True) if voice >= 0),
        with_article=sum(text[max(0, span.start - 4) : span.start].lower() == "the " for span in spans),
        as_place=sum(is_place(text, span) for span in spans),
        pronouns=Counter(gender for span in spans if (gender := pronoun_after(text, span))),
        has_personal_title=bool(parsed.words) and parsed.has_title("plain", "married", "single"),
    )


def _sends_message(book: Book, name: Span) -> bool:
    is_label = book.plain[name.start - 1] == "\n" and book.plain.startswith(": ", name.end)
    return is_label and bool(book.quotations.locate(name.end + 2) >= 0)


def in_headings(book: Book, names: Iterable[str]) -> set[str]:
    """Those that stand in a chapter's heading, as a narrator's may who is hardly named elsewhere."""
    words = {word for chapter in book.chapters for word in name_key(chapter.title).split()}
    return {name for name in names if words.issuperset(name_key(name).split())}
