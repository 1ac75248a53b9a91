"""The sentences that belong to each pair, and what they are about."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations, groupby

import numpy as np
from numpy.typing import NDArray

from castlist.doc.book import Book
from castlist.doc.spans import Integers
from castlist.english.words import word_rows, word_set
from castlist.relations.mention_index import MentionIndex
from castlist.relations.roles import pair_of

TOPICS = tuple(dict.fromkeys(topic for topic, *_ in word_rows("topics")))
TO, ABOUT, TOLD = range(3)  # a speaks to b; a speaks of b; the narration tells of both

_DENIALS = word_set("denials")
_DENIAL_REACH = 3  # words
_MOST_IN_A_SENTENCE = 8


class PairSentences:
    def __init__(self, book: Book, mentions: MentionIndex) -> None:
        self.lengths, self.topics = _topics(book)  # of each sentence: its words, and those of each topic
        self.usual = self.topics.sum(axis=0) / max(1, self.lengths.sum())
        self.shared: dict[tuple[str, str, int], list[int]] = defaultdict(list)  # TOLD has the pair in order
        self.own: dict[str, list[int]] = defaultdict(list)  # the sentences that refer to a character
        homes = book.sentences.locate(mentions.starts).tolist()
        for sentence, rows in groupby(zip(homes, mentions.voices, mentions.all, strict=True), key=lambda row: row[0]):
            self._note(sentence, [(voice, each.character) for _, voice, each in rows], mentions)
        firsts = book.sentences.locate(mentions.speech.starts).tolist()
        lasts = book.sentences.locate(mentions.speech.ends - 1).tolist()
        for quote, first, last in zip(mentions.quotes, firsts, lasts, strict=True):
            if quote.speaker and quote.addressee and quote.speaker != quote.addressee and first >= 0:
                spoken = self.shared[quote.speaker, quote.addressee, TO]
                spoken += range(max(first, spoken[-1] + 1 if spoken else 0), last + 1)

    def _note(self, sentence: int, people: Sequence[tuple[int, str]], mentions: MentionIndex) -> None:
        for who in dict.fromkeys(who for _, who in people):
            self.own[who].append(sentence)
        for a, b in combinations(sorted({who for voice, who in people if voice < 0})[:_MOST_IN_A_SENTENCE], 2):
            self.shared[a, b, TOLD].append(sentence)
        for voice, who in dict.fromkeys(people):
            quote = mentions.quotes[voice] if voice >= 0 else None
            if quote and quote.speaker and who not in (quote.speaker, quote.addressee):
                self.shared[quote.speaker, who, ABOUT].append(sentence)

    def sentences(self, a: str, b: str, channel: int) -> list[int]:
        return self.shared.get((*pair_of(a, b), TOLD) if channel == TOLD else (a, b, channel), [])

    def together(self, a: str, b: str) -> list[int]:
        return sorted(
            {each for c in (TO, ABOUT, TOLD) for pair in ((a, b), (b, a)) for each in self.sentences(*pair, c)}
        )


def _topics(book: Book) -> tuple[Integers, NDArray[np.float32]]:
    words = book.tokens.joined("'")
    homes, is_denial = book.sentences.locate(words.starts), words.among(_DENIALS)
    counts = homes >= 0
    lengths = np.bincount(homes[counts], minlength=len(book.sentences))
    for gap in range(1, _DENIAL_REACH + 1):
        counts[gap:] &= ~(is_denial[:-gap] & (homes[:-gap] == homes[gap:]))
    meanings = np.zeros((len(words.forms), len(TOPICS)), dtype=np.float32)
    for number, form in enumerate(words.forms):
        if topics := _topics_of(form):
            meanings[number, topics] = 1
    counts &= meanings.sum(axis=1)[words.numbers] > 0
    table = np.zeros((len(lengths), len(TOPICS)), dtype=np.float32)
    np.add.at(table, homes[counts], meanings[words.numbers[counts]])
    return lengths, table


@cache
def _lexicon() -> dict[str, set[int]]:
    lexicon = defaultdict(set)
    for topic, *words in word_rows("topics"):
        for word in words:
            lexicon[word].add(TOPICS.index(topic))
    return dict(lexicon)


def _topics_of(word: str) -> list[int]:
    """A star in the list stands for any ending."""
    lexicon = _lexicon()
    stems = (f"{word[:length]}*" for length in range(3, len(word) + 1)) if word[:3] in _beginnings() else ()
    return [topic for form in (word, *stems) for topic in lexicon.get(form, ())]


@cache
def _beginnings() -> set[str]:
    return {word[:3] for word in _lexicon() if word.endswith("*")}
