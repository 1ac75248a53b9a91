"""A novel of the Project Dialogism Novel Corpus, joined to castlist's results."""

import ast
import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from castlist.training.letters import Letters
from evaluation.files import Row, read_rows
from evaluation.matching import Matching
from evaluation.names import NAME_RUN, fold
from evaluation.results import Result

FEWEST_NAMES = 10


@dataclass(frozen=True)
class LabelledQuote:
    speaker: str
    addressees: list[str]
    spans: list[list[int]]  # in PDNC's text
    key: str
    offset: int | None  # in castlist's text


class PdncBook:
    """`path` is the novel's text, with PDNC's two tables beside it."""

    def __init__(self, path: Path, fixes: Iterable[Row], result: Result) -> None:
        self.name, self.result, self._folder = path.stem, result, path.parent
        self.text = path.read_text(encoding="utf-8")
        self._letters = Letters(self.text)
        self._bearers = _bearers(read_rows(self._folder / "character_info.csv"), fixes)
        self.matching = Matching((self._bearers[alias], result.entry_called(alias)) for alias in self._aliases_used())
        # Those who are scored, the most named first.
        self.people = [person for person, count in self.matching.times_named.most_common() if count >= FEWEST_NAMES]

    def _aliases_used(self) -> Iterator[str]:
        name_words = {word for alias in self._bearers for word in alias.split()}
        for run in NAME_RUN.findall(" ".join(self.text.replace("_", "").split())):
            name = fold(run)
            first, _, rest = name.partition(" ")
            if name in self._bearers:
                yield name
            elif first not in name_words and rest in self._bearers:  # after a word that opens a sentence
                yield rest

    def _person(self, label: str) -> str:
        return self._bearers.get(fold(label), label)

    @cached_property
    def quotes(self) -> list[LabelledQuote]:
        quotes = []
        for row in read_rows(self._folder / "quotation_info.csv"):
            spans = ast.literal_eval(row["quoteByteSpans"])  # They count characters, despite the name.
            key = self._letters.key_at(spans[0][0])
            addressees = [self._person(label) for label in ast.literal_eval(row["addressees"])]
            offset = self.result.letters.offset_of(key)
            quotes.append(LabelledQuote(self._person(row["speaker"]), addressees, spans, key, offset))
        return quotes

    def found_quotes_labelled(self) -> Iterator[bool]:
        """For each of castlist's quotations, whether it starts inside a labelled one."""
        spans = sorted(span for quote in self.quotes for span in quote.spans)
        for found in self.result.tables["quotes"]:
            offset = self._letters.offset_of(self.result.letters.key_at(found["start"]))
            if offset is None:
                yield False
                continue
            index = bisect.bisect_right(spans, offset, key=min) - 1
            yield index >= 0 and offset <= spans[index][1]


def _bearers(characters: Iterable[Row], fixes: Iterable[Row]) -> dict[str, str]:
    """The person behind each folded alias that only one person has."""
    holders = defaultdict(set)
    for row in characters:
        for alias in {*ast.literal_eval(row["Aliases"]), row["Main Name"]}:
            holders[fold(alias)].add(row["Main Name"])
    bearers = {alias: min(people) for alias, people in holders.items() if len(people) == 1}
    for fix in fixes:
        alias, same_as = fix["alias"], fix["same_as"]
        if same_as == alias:
            bearers[alias] = alias
        elif same_as:
            bearers[alias] = bearers[same_as]
        else:
            del bearers[alias]
    return bearers
