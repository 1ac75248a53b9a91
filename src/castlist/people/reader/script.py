"""A book as the reader takes it in: one row for each word, name and mark.

A row at which somebody may be meant is a *site*. A person is their index in the cast.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike, NDArray

from castlist.doc.book import Book
from castlist.doc.lookup import Lookup
from castlist.doc.mentions import Mention
from castlist.doc.people import Cast, Character
from castlist.doc.spans import Integers, Spans
from castlist.english.names import parse_name
from castlist.english.pronouns import FIRST_PERSON, THIRD_PERSON
from castlist.english.words import word_set
from castlist.people.reader.vocabulary import MARKS, Sign, Vocabulary


class Site(IntEnum):
    NONE = 0
    NAME = 1
    PRONOUN = 2
    NOUN = 3
    NARRATOR = 4  # "I", "me" or "my" outside speech
    QUOTATION = 5  # at its opening


UNKNOWN, OUTSIDER = -1, -2  # for the reader to find; and somebody outside the cast, or nobody
ROW = np.dtype(
    [
        ("start", np.int32),
        ("end", np.int32),
        ("person", np.int32),
        ("word", np.int16),
        ("title", np.int16),  # a name's, as a word
        ("site", np.int8),
        ("capitals", np.int8),  # none, the first letter, or more
        ("is_spoken", np.bool_),
    ]
)
Script = NDArray[np.void]

_HEADING_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_HEADING, _LONGEST_NAME = 30, 4  # words


def write_script(book: Book, cast: Cast, vocabulary: Vocabulary) -> Script:
    """The people of the cast's mentions are filled in."""
    codes = np.frombuffer(book.plain.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    words = np.concatenate([_words(book, codes, vocabulary), _marks(book, codes, vocabulary)])
    mentions = sorted([*cast.mentions, *_names_in_headings(book, cast)], key=attrgetter("start"))
    is_common = Spans.over(mentions).locate(words["start"]) < 0
    words = np.concatenate([words[is_common], _mentions(book, cast.characters, mentions, vocabulary)])
    words["is_spoken"] = book.quotations.locate(words["start"]) >= 0
    words["site"][(words["site"] == Site.NARRATOR) & words["is_spoken"]] = Site.NONE
    words["site"][book.paragraphs.locate(words["start"]) < 0] = Site.NONE  # in a heading
    opens, closes = _quotation_marks(book.quotations, codes)
    script = np.concatenate([closes, _breaks(book, codes), opens, words])
    script = script[np.argsort(script["start"], kind="stable")]
    _keep_definite_nouns(script, vocabulary)
    return script


def _rows(starts: ArrayLike, ends: ArrayLike, words: ArrayLike) -> Script:
    rows = np.zeros(np.size(starts), dtype=ROW)
    rows["start"], rows["end"], rows["word"], rows["person"] = starts, ends, words, UNKNOWN
    return rows


def _words(book: Book, codes: NDArray[np.uint32], vocabulary: Vocabulary) -> Script:
    tokens = book.tokens
    rows = _rows(tokens.starts, tokens.ends, vocabulary.numbers(tokens.forms)[tokens.numbers])
    first, second = ((codes[at] >= ord("A")) & (codes[at] <= ord("Z")) for at in (tokens.starts, tokens.starts + 1))
    rows["capitals"] = first.astype(np.int8) + (first & second)
    is_compound = (tokens.before == ord("-")) | (codes[tokens.ends] == ord("-"))
    is_clipped = tokens.follows("'") | np.roll(tokens.follows("'") & tokens.among({"am"}), -1)  # "ma'am"
    rows["site"][tokens.among(word_set("person_nouns") | word_set("kin_nouns")) & ~is_compound & ~is_clipped] = (
        Site.NOUN
    )
    rows["site"][tokens.among(THIRD_PERSON)] = Site.PRONOUN
    rows["site"][tokens.among(FIRST_PERSON) & (first | ~tokens.among({"i"}))] = Site.NARRATOR
    return rows


def _marks(book: Book, codes: NDArray[np.uint32], vocabulary: Vocabulary) -> Script:
    """Without the apostrophes inside words, or the marks that set off speech."""
    table = np.zeros(max(map(ord, MARKS)) + 2, dtype=np.int16)
    table[list(map(ord, MARKS))] = vocabulary.numbers(MARKS)
    numbers = table[codes.clip(max=len(table) - 1)]
    numbers[book.tokens.starts[book.tokens.follows("'")] - 1] = 0
    before, after = book.quotations.starts - 1, book.quotations.ends
    numbers[before[np.isin(codes[before], (ord('"'), ord("—")))]] = 0
    numbers[after[codes[after] == ord('"')]] = 0
    starts = np.flatnonzero(numbers)
    return _rows(starts, starts + 1, numbers[starts])


def _names_in_headings(book: Book, cast: Cast) -> Iterator[Mention]:
    """The cast leaves headings out, but one may name the narrator."""
    lookup = Lookup(book.chapters, cast.characters)
    for chapter in book.chapters:
        is_headed = bool(book.paragraphs.locate(chapter.start) < 0)
        end = chapter.start + is_headed * len(chapter.title)
        words = list(_HEADING_WORD.finditer(book.plain, chapter.start, end))[:_LONGEST_HEADING]
        while words:
            spans = [(words[0].start(), last.end()) for last in words[:_LONGEST_NAME]]
            found = [Mention(*span, who) for span in spans if (who := lookup.find(book.plain[slice(*span)], span[0]))]
            yield from found[-1:]
            words = [word for word in words[1:] if not found or word.start() > found[-1].end]


def _mentions(
    book: Book, characters: Sequence[Character], mentions: Sequence[Mention], vocabulary: Vocabulary
) -> Script:
    rank, spans = {character.id: index for index, character in enumerate(characters)}, Spans.over(mentions)
    written = [book.plain[mention.start : mention.end] for mention in mentions]
    titles = {name: title_numbers([name], vocabulary) for name in set(written)}
    rows = _rows(spans.starts, spans.ends, Sign.NAME)
    rows["site"] = Site.NAME
    rows["person"] = [rank[mention.character] for mention in mentions]
    rows["title"] = [next(iter(titles[name]), Sign.NOTHING) for name in written]
    rows["capitals"] = [1 + name.isupper() for name in written]
    _spell_out(rows, mentions, written, vocabulary)
    return rows


def _spell_out(rows: Script, mentions: Sequence[Mention], written: Sequence[str], vocabulary: Vocabulary) -> None:
    """A pronoun that a correction gave to somebody is still read as a pronoun."""
    for index, mention in enumerate(mentions):
        if mention.kind == "pronoun":
            rows[["word", "site", "capitals"]][index] = vocabulary[written[index].lower()], Site.PRONOUN, 0


def known_mentions(script: Script) -> Script:
    """The names, and the narrator's words where the narrator is filled in."""
    return script[np.isin(script["site"], (Site.NAME, Site.NARRATOR)) & (script["person"] >= 0)]


def shifted(column: np.ndarray, steps: int) -> np.ndarray:
    """For each row, the value of the row so many steps on; past either end, zero."""
    padding = np.zeros(abs(steps), dtype=column.dtype)
    if steps >= 0:
        return np.concatenate([column, padding])[steps:]
    return np.concatenate([padding, column])[: len(column)]


def title_numbers(names: Sequence[str], vocabulary: Vocabulary) -> list[int]:
    """The names' titles, and those of the names that are nouns for a person, each once."""
    titles = [title.standard for name in names for title in parse_name(name).titles]
    nouns = [name.lower() for name in names if name.lower() in word_set("person_nouns") | word_set("kin_nouns")]
    return [vocabulary[word] for word in dict.fromkeys(titles + nouns)]


def _quotation_marks(quotations: Spans, codes: NDArray[np.uint32]) -> tuple[Script, Script]:
    starts, ends = quotations.starts, quotations.ends
    is_quoted = codes[starts - 1] == ord('"')
    is_headed = (codes[starts - 1] == ord(" ")) & np.isin(codes[starts - 2], (ord("."), ord(":"), ord("]")))
    opens = _rows(starts, ends, np.where(is_headed, Sign.OPEN_UNMARKED, Sign.OPEN))
    opens["site"] = Site.QUOTATION
    return opens, _rows(ends, ends, np.where(is_quoted & (codes[ends] != ord('"')), Sign.RUN_ON, Sign.CLOSE))


def _breaks(book: Book, codes: NDArray[np.uint32]) -> Script:
    chapters, paragraphs = Spans.over(book.chapters).starts, np.r_[book.paragraphs.starts, _fused_turns(book, codes)]
    return np.concatenate([_rows(chapters, chapters, Sign.CHAPTER), _rows(paragraphs, paragraphs, Sign.PARAGRAPH)])


def _fused_turns(book: Book, codes: NDArray[np.uint32]) -> Integers:
    """Two quotations side by side show that a paragraph holds a dialogue. Its turns are read as paragraphs."""
    starts = book.quotations.starts[book.quotations.starts > 3]
    starts = starts[(codes[starts - 1] == ord('"')) & (codes[starts - 2] == ord(" "))]
    ends_sentence, ends_speech = (np.isin(codes[starts - back], list(map(ord, ".?!"))) for back in (3, 4))
    is_beside = (codes[starts - 3] == ord('"')) & ends_speech
    paragraphs = book.paragraphs.locate(starts)
    turns: Integers = starts[(is_beside | ends_sentence) & np.isin(paragraphs, paragraphs[is_beside])]
    return turns


def _keep_definite_nouns(script: Script, vocabulary: Vocabulary) -> None:
    """ "The old man" is a site, and "a man" is not."""
    is_determiner = vocabulary.among(word_set("determiners"))[script["word"]]
    is_definite = shifted(is_determiner, -1) | shifted(is_determiner, -2)
    is_kin = vocabulary.among(word_set("kin_nouns"))[script["word"]]
    script["site"][(script["site"] == Site.NOUN) & ~is_definite & ~is_kin] = Site.NONE
