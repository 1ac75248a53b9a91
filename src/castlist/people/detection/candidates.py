"""Every capitalised phrase that could be a person's name, and where it stands."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from castlist.doc.book import Book
from castlist.doc.lookup import fold
from castlist.doc.spans import Span
from castlist.english.grammar import NEXT_WORD, is_speech_heading
from castlist.english.names import parse_name, title_of
from castlist.english.words import any_of, word_set
from castlist.ingest.typography import LETTER
from castlist.people.identity.likeness import is_given_name

Candidates = Mapping[str, Sequence[Span]]

_LONGEST_NAME = 6
_CAPITAL = "[" + "".join(c for c in map(chr, (*range(0x250), *range(0x1E00, 0x1F00))) if c.isupper()) + "]"
_WORD = (
    rf"(?=[A-Z])(?:(?i:{any_of('abbreviations')})|[A-HJ-Z])\.|Cap'n"
    rf"|(?:[dlDLOM]')?{_CAPITAL}{LETTER}*+(?:-{_CAPITAL}{LETTER}++)*+(?!'t\b|\d)"
)
_PARTICLES = rf"(?:{any_of('particles')} ){{0,2}}"
_RUN = re.compile(rf"(?=[dl]'|{_CAPITAL})(?<![\w-])(?<!\w')(?:{_WORD})(?: {_PARTICLES}(?:{_WORD})){{0,11}}")
_LOWER_WORD = re.compile(rf"\b[a-z]{LETTER}+")
_BEFORE_MONTH = re.compile(r"\b(in|last|next|early|late|since|until|till|(\w+(th|st|nd|rd)) of|\d+\w*) $", re.I)
_BEFORE_TIME = re.compile(r"\b(?:in|on|last|next|one) $", re.I)
_OPENING = re.compile(r"""(?:[.!?:]["')\]]* |["'(—\[])\Z""")


@dataclass(frozen=True)
class _Phrase:
    """Capitalised words in a row. Where it `opens` a sentence, the first capital says nothing."""

    start: int
    words: tuple[str, ...]
    opens: bool

    def part(self, first: int, last: int | None = None) -> "_Phrase":
        start = self.start + sum(len(word) + 1 for word in self.words[:first])
        return _Phrase(start, self.words[first:last], self.opens and first == 0)

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(" ".join(self.words)))


def find_candidates(book: Book) -> Candidates:
    """Each phrase's occurrences in order. A name set in capitals counts as its usual spelling."""
    phrases = list(_phrases(book))
    usage = _Usage(book.plain, phrases)
    found: dict[str, list[Span]] = defaultdict(list)
    for phrase in phrases:
        has_prefix = len(phrase.words) > 1 and _has_prefix(book.plain, phrase)
        if has_prefix or (phrase.opens and usage.starts_with_common_word(phrase)):
            phrase = phrase.part(1)
        name = usage.spelling(phrase)
        if name and _could_name_someone(name) and not _is_date(book.plain, phrase):
            found[name].append(phrase.span)
    return {
        name: spans
        for name, spans in found.items()
        if not _is_family(book.plain, name, spans, usage) and not _is_outcry(book, name, spans, usage)
    }


def _phrases(book: Book) -> Iterator[_Phrase]:
    text = book.plain
    for start, end in book.paragraphs:
        for run in _RUN.finditer(text, start, end):
            opens = run.start() == start or bool(_OPENING.search(text, max(0, run.start() - 5), run.start()))
            yield from _split(_Phrase(run.start(), tuple(run[0].split(" ")), opens))


def _split(run: _Phrase) -> Iterator[_Phrase]:
    """The run cut at function words, and before a title that starts another name."""
    first = 0
    for index, word in enumerate(run.words):
        if word.lower() in word_set("function_words"):
            if first < index:
                yield run.part(first, index)
            first = index + 1
        elif first < index < len(run.words) - 1 and _starts_a_name(word, run.words[index - 1]):
            yield run.part(first, index)
            first = index
    if first < len(run.words):
        yield run.part(first)


def _starts_a_name(word: str, previous: str) -> bool:
    is_initial = len(word.rstrip(".")) == 1  # "M." is also Monsieur
    return title_of(word) is not None and not is_initial and not title_of(previous)


class _Usage:
    """How the book itself capitalises words, which tells "Hope" the woman from "Hope is a good thing"."""

    def __init__(self, text: str, phrases: Sequence[_Phrase]) -> None:
        self._text = text
        self._is_play = sum(is_speech_heading(text, phrase.span) for phrase in phrases) > len(phrases) / 20
        self._lower = Counter(_LOWER_WORD.findall(text))
        self._inner_phrases = Counter(phrase.words for phrase in phrases if not phrase.opens)
        self.inner_words = Counter(word for phrase in phrases for word in phrase.words[phrase.opens :])
        self._opening = Counter(phrase.words[0] for phrase in phrases if phrase.opens)

    def starts_with_common_word(self, phrase: _Phrase) -> bool:
        first = phrase.words[0]
        if len(phrase.words) > 1 and (title_of(first) or phrase.words in self._inner_phrases):
            return False
        following = NEXT_WORD.match(self._text, phrase.start + len(first))
        is_verb = following is not None and following[1].lower() in word_set("after_verbs")
        if first.lower() in word_set("openers") or (is_verb and first.lower() in ("will", "may")):
            return True
        if not self._lower[first.lower()] or first.isupper():
            return False
        is_name = self._inner_phrases[(first,)] > self._opening[first] / 4
        return not is_name or is_verb or len(phrase.words) > 1

    def spelling(self, phrase: _Phrase) -> str | None:
        words = list(phrase.words)
        if not words or words[-1] in word_set("particles") or len(words[-1].rstrip(".")) == 1:
            return None  # "Mrs. B." could be anyone
        for index, word in enumerate(words):
            if word.isupper() and len(word.rstrip(".")) > 1:
                words[index] = word.title()
                is_known = self.inner_words[words[index]] or title_of(word)
                if not (is_known or (self._is_play and is_speech_heading(self._text, phrase.span))):
                    return None
        return " ".join(words)


def _could_name_someone(written: str) -> bool:
    name = parse_name(written)
    if written.lower() in word_set("not_characters") or written.endswith(".") or len(name.words) > _LONGEST_NAME:
        return False
    return bool(name.words) or all(title.kind in ("rank", "learned") for title in name.titles)


def _has_prefix(text: str, phrase: _Phrase) -> bool:
    """As in "Poor Ruth", or "on Monday Ruth came"."""
    first = phrase.words[0].lower()
    is_time = first in word_set("months") or first in word_set("days")
    is_dated = is_time and _BEFORE_TIME.search(text, max(0, phrase.start - 8), phrase.start) is not None
    return is_dated or first in word_set("before_names")


def _is_date(text: str, phrase: _Phrase) -> bool:
    if len(phrase.words) > 1 or phrase.words[0].lower() not in word_set("months"):
        return False
    following = NEXT_WORD.match(text, phrase.span.end)
    has_day = following is not None and following[1][0].isdigit()
    return has_day or bool(_BEFORE_MONTH.search(text, max(0, phrase.start - 20), phrase.start))


def _is_outcry(book: Book, name: str, spans: Sequence[Span], usage: _Usage) -> bool:
    """Whether the word only ever opens a sentence of speech, as "Halloo!" does."""
    if " " in name or usage.inner_words[name] or is_given_name(fold(name)):
        return False
    return bool((book.quotations.locate([span.start for span in spans]) >= 0).all())


def _is_family(text: str, name: str, spans: Sequence[Span], usage: _Usage) -> bool:
    """Whether the name is a plural such as "the Hales", or a kind of person such as "a Dragoon"."""
    last = name.rsplit(" ", 1)[-1]
    one_of_many = sum(text[max(0, span.start - 3) : span.start] == " a " for span in spans)
    if usage.inner_words[f"{name}s"] > len(spans) / 2 and one_of_many > max(2, len(spans) / 10):
        return True
    if not last.endswith("s") or not (usage.inner_words[last[:-1]] or usage.inner_words[last[:-2]]):
        return False
    after_article = sum(text[max(0, span.start - 4) : span.start].lower() == "the " for span in spans)
    return after_article >= 0.4 * len(spans)
