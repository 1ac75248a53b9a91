"""Give he, she, his, her and I to a character where little else is possible."""

from collections.abc import Iterator, Mapping, Sequence

from castlist.doc.book import Book
from castlist.doc.mentions import Mention
from castlist.doc.people import Gender
from castlist.doc.spans import Spans
from castlist.english.grammar import is_object
from castlist.people.speech.referents import Referent

_REACH = 700  # characters back to the last word for the same person
_RIVAL_REACH = 250


def resolve_pronouns(
    book: Book, referents: Sequence[Referent], speakers: Mapping[int, str | None]
) -> Iterator[Mention]:
    """The narration's pronouns. `speakers` gives the tags that attribution has settled, by their offset.

    A pronoun goes to the last person of its gender, unless another one, named or not, is close behind.
    """
    recent: dict[Gender, list[tuple[int, str | None, bool]]] = {"female": [], "male": []}  # end, who, is a subject
    chapters = Spans.over(book.chapters).locate([referent.start for referent in referents]).tolist()
    for index, referent in enumerate(referents):
        who = referent.word if referent.kind == "name" else speakers.get(referent.start)
        if referent.kind == "pronoun" and referent.gender:
            since = max(referent.start - _REACH, book.chapters[chapters[index]].start)
            if referent.start not in speakers:
                who = _antecedent(book.plain, referent, [row for row in recent[referent.gender] if row[0] > since])
            if who:
                yield Mention(referent.start, referent.end, who, "pronoun")
        if referent.kind != "first person" and (referent.gender or referent.is_subject):
            for gender in (referent.gender,) if referent.gender else recent:
                is_known = referent.gender is not None
                recent[gender] = [*recent[gender][-5:], (referent.end, who if is_known else None, referent.is_subject)]


def _antecedent(text: str, pronoun: Referent, recent: Sequence[tuple[int, str | None, bool]]) -> str | None:
    if not recent:
        return None
    end, last, is_subject = recent[-1]
    between = text[end : pronoun.start]
    is_same_clause = is_subject and len(between) < 60 and not any(mark in between for mark in '.,;!?"\n')
    if is_same_clause and is_object(text, pronoun):
        return None  # "Ruth kissed her" is somebody else
    rivals = {who for at, who, _ in recent if at > end - _RIVAL_REACH} - {last}
    return last if not rivals or (is_subject and "." not in between and not is_object(text, pronoun)) else None
