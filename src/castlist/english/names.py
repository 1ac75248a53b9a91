"""A name taken apart into its titles and its words."""

from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from castlist.doc.lookup import fold
from castlist.doc.people import Gender
from castlist.english.words import word_rows, word_set


@dataclass(frozen=True)
class Title:
    standard: str
    gender: Gender | None
    kind: str  # see words/titles.txt


TITLES = {
    written: Title(standard, None if gender == "-" else cast(Gender, gender), kind)
    for written, standard, gender, kind in word_rows("titles")
}


@dataclass(frozen=True)
class Name:
    titles: tuple[Title, ...]
    words: tuple[str, ...]  # folded, without particles

    @property
    def gender(self) -> Gender | None:
        return next((title.gender for title in self.titles if title.gender), None)

    def has_title(self, *kinds: str) -> bool:
        return any(title.kind in kinds for title in self.titles)


def title_of(word: str) -> Title | None:
    return TITLES.get(word.lower().rstrip("."))


@lru_cache(maxsize=1 << 16)
def parse_name(written: str) -> Name:
    words = written.replace("St. ", "St.").split()
    titles: list[Title] = []
    # A last word that could be a title is the surname after a common title: "Mr. King", but "Lord Bishop".
    while words and (title := title_of(words[0])):
        if len(words) == 1 and titles and titles[-1].kind in ("plain", "married", "single"):
            break
        titles.append(title)
        del words[0]
    kept = [word for word in words[:-1] if word.lower() not in word_set("particles")] + words[-1:]
    return Name(tuple(titles), tuple(map(fold, kept)))
