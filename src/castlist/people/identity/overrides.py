"""Apply a reader's corrections to the names and the people."""

import re
from collections.abc import Sequence

from castlist.corrections.model import BY_READER, Correction, Corrections
from castlist.doc.book import Book
from castlist.doc.lookup import name_key
from castlist.doc.spans import Span, Spans
from castlist.people.detection.candidates import Candidates
from castlist.people.identity.aliases import Alias
from castlist.people.identity.drafts import Draft


def with_added_names(book: Book, candidates: Candidates, corrections: Corrections) -> tuple[Candidates, set[str]]:
    """The candidates with the names that a reader adds, and those names.

    An added name takes the place of the shorter ones inside it, and leaves alone the longer ones around it.
    """
    added = set()
    for line in corrections.of("add"):
        name = line.subject
        pattern = rf"(?<!\w)(?:{re.escape(name)}|{re.escape(name[0].upper() + name[1:])})(?!\w)"
        found = [Span(*match.span()) for match in re.finditer(pattern, book.plain)]
        others = Spans.over(sorted(span for other, spans in candidates.items() if other != name for span in spans))
        own = [span for span in found if book.paragraphs.locate(span.start) >= 0 and not _cuts(span, others)]
        if not own:
            raise line.mistake(f"the book never has '{name}' on its own.", name, candidates)
        taken = Spans.over(own)
        kept = {other: [s for s in spans if taken.locate(s.start) < 0] for other, spans in candidates.items()}
        candidates = {other: spans for other, spans in kept.items() if spans} | {name: own}
        added.add(name)
    return candidates, added


def _cuts(span: Span, others: Spans) -> bool:
    touched = (others[index] for index in others.locate([span.start, span.end - 1]).tolist() if index >= 0)
    return any(other.start < span.start or other.end > span.end for other in touched)


def correct_people(people: Sequence[Draft], aliases: Sequence[Alias], corrections: Corrections) -> list[Draft]:
    """The corrections in the order of their lines. In a collection a name is corrected in every story."""
    people = list(people)
    for line in corrections.of("add", "merge", "split", "rename", "ignore", "gender"):
        if line.action == "split":
            _split(people, aliases, line, line.subject)
        hosts = _find(people, aliases, line, line.value) if line.action == "merge" else []
        for person in _find(people, aliases, line, line.subject):
            if line.action == "ignore":
                people.remove(person)
            elif line.action == "merge":
                _merge(people, person, next((host for host in hosts if host.story == person.story), hosts[0]), line)
            else:
                person.corrected[{"rename": "name", "gender": "gender"}.get(line.action, "kept")] = line.value
    return people


def _merge(people: list[Draft], person: Draft, host: Draft, line: Correction) -> None:
    if host is not person:
        host.absorb(person, BY_READER, is_doubtful=False)
        people.remove(person)
    host.corrected["kept"] = ""
    confirmed = {written for written in host.reasons if name_key(written) == name_key(line.subject)}
    is_first_name = host.aliases[0].written in confirmed  # whose doubt is kept under the usual name
    host.doubtful -= confirmed | ({host.usual.written} if is_first_name else set())
    host.reasons |= dict.fromkeys(confirmed, BY_READER)


def _find(people: list[Draft], aliases: Sequence[Alias], line: Correction, name: str) -> list[Draft]:
    """Who is called so. A name that was shared out, or given to nobody, first becomes a person."""
    key = name_key(name)
    renamed = [person for person in people if name_key(person.corrected.get("name", "")) == key]
    bearers = [person for person in people if any(name_key(alias.written) == key for alias in person.aliases)]
    return renamed or bearers or _split(people, aliases, line, name)


def _split(people: list[Draft], aliases: Sequence[Alias], line: Correction, name: str) -> list[Draft]:
    key = name_key(name)
    named = [alias for alias in aliases if name_key(alias.written) == key]
    if not named:
        known = [*(alias.written for alias in aliases), *(person.corrected.get("name", "") for person in people)]
        raise line.nobody_called(name, known)
    for person in people:
        person.aliases = [alias for alias in person.aliases if alias not in named]
        person.settled = [use for use in person.settled if name_key(use[0]) != key]
    apart: dict[int | None, Draft] = {}
    for alias in named:
        apart.setdefault(alias.story, Draft(story=alias.story, corrected={"kept": ""})).add(alias, BY_READER)
    people[:] = [*(person for person in people if person.aliases), *apart.values()]
    return list(apart.values())
