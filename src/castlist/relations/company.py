"""The sentences that belong to each pair, and what they are about."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations, groupby

import numpy as np
from numpy.typing import NDArray

from castlist.book.model import Book
from castlist.relations.references import References
from castlist.relations.roles import pair_of
from castlist.spans import Integers
from castlist.words import word_rows, word_set

TOPICS = tuple(dict.fromkeys(topic for topic, *_ in word_rows("topics")))
TO, ABOUT, TOLD = range(3)  # a speaks to b; a speaks of b; the narration tells of both

_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
_DENIALS = word_set("denials")
_DENIAL_REACH = 3  # words
_MOST_IN_A_SENTENCE = 8


class Company:
    def __init__(self, book: Book, references: References) -> None:
        self.lengths, self.topics = _topics(book)  # of each sentence: its words, and those of each topic
        self.usual = self.topics.sum(axis=0) / max(1, self.lengths.sum())
        self.shared: dict[tuple[str, str, int], list[int]] = defaultdict(list)  # TOLD has the pair in order
        self.own: dict[str, list[int]] = defaultdict(list)  # the sentences that refer to a character
        homes = book.sentences.locate(references.starts).tolist()
        for sentence, rows in groupby(
            zip(homes, references.voices, references.all, strict=True), key=lambda row: row[0]
        ):
            self._note(sentence, [(voice, each.character) for _, voice, each in rows], references)
        firsts = book.sentences.locate(references.speech.starts).tolist()
        lasts = book.sentences.locate(references.speech.ends - 1).tolist()
        for quote, first, last in zip(references.quotes, firsts, lasts, strict=True):
            if quote.speaker and quote.addressee and quote.speaker != quote.addressee and first >= 0:
                spoken = self.shared[quote.speaker, quote.addressee, TO]
                spoken += range(max(first, spoken[-1] + 1 if spoken else 0), last + 1)

    def _note(self, sentence: int, people: Sequence[tuple[int, str]], references: References) -> None:
        for who in dict.fromkeys(who for _, who in people):
            self.own[who].append(sentence)
        for a, b in combinations(sorted({who for voice, who in people if voice < 0})[:_MOST_IN_A_SENTENCE], 2):
            self.shared[a, b, TOLD].append(sentence)
        for voice, who in dict.fromkeys(people):
            quote = references.quotes[voice] if voice >= 0 else None
            if quote and quote.speaker and who not in (quote.speaker, quote.addressee):
                self.shared[quote.speaker, who, ABOUT].append(sentence)

    def sentences(self, a: str, b: str, channel: int) -> list[int]:
        return self.shared.get((*pair_of(a, b), TOLD) if channel == TOLD else (a, b, channel), [])

    def together(self, a: str, b: str) -> list[int]:
        return sorted(
            {each for c in (TO, ABOUT, TOLD) for pair in ((a, b), (b, a)) for each in self.sentences(*pair, c)}
        )


def _topics(book: Book) -> tuple[Integers, NDArray[np.float32]]:
    lengths, table = (
        np.zeros(len(book.sentences), dtype=np.int64),
        np.zeros((len(book.sentences), len(TOPICS)), np.float32),
    )
    for index, (start, end) in enumerate(book.sentences):
        words = _WORD.findall(book.plain[start:end].lower())
        lengths[index] = len(words)
        for at, topics in enumerate(map(_topics_of, words)):
            if topics and _DENIALS.isdisjoint(words[max(0, at - _DENIAL_REACH) : at]):
                for topic in topics:
                    table[index, topic] += 1
    return lengths, table


@cache
def _lexicon() -> dict[str, set[int]]:
    lexicon = defaultdict(set)
    for topic, *words in word_rows("topics"):
        for word in words:
            lexicon[word].add(TOPICS.index(topic))
    return dict(lexicon)


@cache
def _topics_of(word: str) -> frozenset[int]:
    forms = (word, *(f"{word[:length]}*" for length in range(3, len(word) + 1)))
    return frozenset(topic for form in forms for topic in _lexicon().get(form, ()))
