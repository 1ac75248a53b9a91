"""Who "I" is in each stretch of a first-person book."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from castlist.doc.book import Book
from castlist.doc.lookup import name_key
from castlist.doc.people import Cast
from castlist.doc.spans import Span, Spans
from castlist.ingest.headings import is_title_case
from castlist.people.speech.referents import Referent
from castlist.people.speech.turns import Turn

UNNAMED = "?narrator"  # No id has this form.
_LEAST_FIRST_PERSON = 1.5  # in a thousand characters of narration; an author's asides are far fewer
_LEAST_TOLD = 0.25  # of a book, for it to have a narrator
_LEAST_EVIDENCE = 6
_LONGEST_HEADING = 100
_AUTHORSHIP = re.compile(
    r"(?:^|[:.] )(?:letter,? (?:from )?)?(?P<writer>[\w. ]{3,40}?)"
    r"(?:'s (?:journal|diary|narrative|story|statement)\b| to [\w. ]{3,40}\b|$)"
    r"|\b(?:journal|diary|narrative|statement) of (?P<owner>[\w. ]{3,40})",
    re.I,
)


@dataclass(frozen=True)
class Narration(Span):
    narrator: str


@dataclass
class _Stretch:
    """A chapter, a letter or a diary, and what it shows of its narrator."""

    start: int
    end: int
    writer: str | None  # as its heading says
    first_person: int = 0
    spoken: int = 0  # characters of speech
    called: Counter[str] = field(default_factory=Counter)  # the more, the likelier it is "I" who is called
    told_of: Counter[str] = field(default_factory=Counter)  # as the subject of narration, which "I" is not

    @property
    def is_first_person(self) -> bool:
        return self.first_person >= max(2, _LEAST_FIRST_PERSON * (self.end - self.start - self.spoken) / 1000)

    def allows(self, name: str) -> bool:
        return name != UNNAMED and self.told_of[name] <= 1 + self.called[name] / 2

    def evident(self, least: int) -> list[str]:
        scores = Counter({name: score - 4 * self.told_of[name] for name, score in self.called.items()})
        return [name for name, score in scores.most_common(1) if score >= least]


def find_narrations(book: Book, cast: Cast, referents: Sequence[Referent], turns: Sequence[Turn]) -> list[Narration]:
    """The narrator is somebody whom others call by name in answer to "I", and the narration hardly names."""
    told = [stretch for stretch in _stretches(book, cast, referents, turns) if stretch.is_first_person]
    if any(character.story is not None for character in cast.characters):
        return [Narration(each.start, each.end, [*each.evident(4), UNNAMED][0]) for each in told]
    if sum(each.end - each.start for each in told) < _LEAST_TOLD * len(book.text):
        # In a third-person book "I" is the author, or the writer of a letter that is headed so.
        return [
            Narration(each.start, each.end, each.writer) for each in told if each.writer and each.allows(each.writer)
        ]
    whole = _Stretch(0, 0, None)
    for stretch in told:
        whole.called.update(stretch.called)
        whole.told_of.update({name: (count + 1) // 2 for name, count in stretch.told_of.items()})
    usual = previous = [*whole.evident(_LEAST_EVIDENCE), UNNAMED][0]
    narrations = []
    for stretch in told:
        known = sorted((previous, usual), key=lambda name: -stretch.called[name])
        # A heading wins, unless the narrator so far is plainly still being spoken to.
        is_unchanged = stretch.allows(known[0]) and stretch.called[known[0]] >= _LEAST_EVIDENCE
        newcomers = [
            stretch.writer or UNNAMED,
            *([] if stretch.called[known[0]] > 0 else stretch.evident(2 * _LEAST_EVIDENCE)),
        ]
        options = [*([] if is_unchanged else newcomers), *known, *stretch.evident(_LEAST_EVIDENCE)]
        previous = next(filter(stretch.allows, options), UNNAMED)
        narrations.append(Narration(stretch.start, stretch.end, previous))
    # Beside a named narrator, a stretch without one is likelier a gap in the evidence than a new voice.
    return [each for each in narrations if each.narrator != UNNAMED or usual == UNNAMED]


def _stretches(book: Book, cast: Cast, referents: Sequence[Referent], turns: Sequence[Turn]) -> list[_Stretch]:
    writers = _headings(book, cast)
    stretches = [_Stretch(start, end, writers[start]) for start, end in pairwise([*writers, len(book.text)])]
    spans = Spans.of((stretch.start, stretch.end) for stretch in stretches)
    subjects = [referent for referent in referents if referent.is_subject and referent.quotation < 0]
    for subject, home in zip(subjects, spans.locate([subject.start for subject in subjects]).tolist(), strict=True):
        stretches[home].told_of[subject.word] += subject.kind == "name"
        stretches[home].first_person += subject.kind == "first person"
    for index, home in enumerate(spans.locate([turn.start for turn in turns]).tolist()):
        stretches[home].spoken += sum(quote.end - quote.start for quote in turns[index].quotes)
        is_beside_me = any(map(_is_mine, turns[max(0, index - 1) : index + 2]))
        for name in turns[index].called:
            stretches[home].called[name] += -3 if _is_mine(turns[index]) else 2 if is_beside_me else 1
    return stretches


def _is_mine(turn: Turn) -> bool:
    return turn.tag is not None and turn.tag.kind == "first person"


def _headings(book: Book, cast: Cast) -> dict[int, str | None]:
    """Where the narrator may change, and the writer that a heading such as "Ruth to Ellen" names."""
    owners = {name_key(alias): character.id for character in reversed(cast.characters) for alias in character.aliases}
    starts = {chapter.start: _writer(chapter.title, owners) for chapter in book.chapters}
    for start, end in book.paragraphs:
        line = book.plain[start:end] if end - start < _LONGEST_HEADING else '"'
        is_signature = name_key(line) in owners
        if '"' not in line and is_title_case(line) and not is_signature and (writer := _writer(line, owners)):
            starts[start] = writer
    return dict(sorted(starts.items()))


def _writer(heading: str, owners: Mapping[str, str]) -> str | None:
    match = _AUTHORSHIP.search(heading.replace("’", "'"))
    return owners.get(name_key(match["writer"] or match["owner"])) if match else None
