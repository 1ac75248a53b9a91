"""What becomes of a short name that several people could bear."""

from collections.abc import Sequence

import numpy as np

from castlist.doc.book import Book
from castlist.doc.spans import Spans
from castlist.english.grammar import is_called_eldest
from castlist.people.identity.aliases import Alias
from castlist.people.identity.drafts import Draft
from castlist.people.identity.proximity import gaps

_AS_ELDEST = "shared with her sisters; taken as the eldest's"
_AS_NEAREST = "shared with others; taken where no other bearer is named nearby"
_FEWEST_SCENE_VOTES = 15  # A lead is near any few mentions by chance.
_SETTLING_REACH, _SCENE_REACH = 1000, 4000  # characters


def stands_alone(alias: Alias, hosts: Sequence[Draft]) -> bool:
    """Whether a name that is no one person's for certain is an entry of its own, or is shared out."""
    if not alias.name.words:
        return False
    is_frequent = alias.count > max(5, sum(person.count for person in hosts))
    return len(hosts) == 1 or is_frequent or alias.speech_tags >= 5


def mostly_meant(alias: Alias, bearers: Sequence[Draft]) -> Draft | None:
    """The one bearer who is in most of the name's scenes, if the others are seldom there without him."""
    near = _nearness(alias, bearers, _SCENE_REACH)
    best = int(near.sum(axis=1).argmax())
    others_alone = int(np.count_nonzero(near.any(axis=0) & ~near[best]))
    own_alone = np.count_nonzero(near[best] & (near.sum(axis=0) == 1))
    return bearers[best] if own_alone >= max(0.4 * alias.count, 5 * others_alone, _FEWEST_SCENE_VOTES) else None


def introduced(alias: Alias, bearers: Sequence[Draft]) -> Draft | None:
    """A "Mr. Hale" with no given name, who is rare and turns up only where a bare "Hale" is in use."""
    titled = [person for person in bearers if not any(member.given for member in person.aliases)]
    if len(titled) != 1 or not 5 <= titled[0].count < alias.count / 2:
        return None
    own = Spans.over(span for _, span in titled[0].uses).starts
    return titled[0] if np.mean(gaps(own, Spans.over(alias.spans).starts) < _SETTLING_REACH) >= 0.6 else None


def eldest_sister(book: Book, alias: Alias, sisters: Sequence[Draft]) -> Draft | None:
    """ "Miss Hale" belongs to the one whom the book calls the elder, as in "Ruth, the elder"."""
    if "miss" not in alias.titles or alias.given or len(sisters) < 2:
        return None
    elder = [person for person in sisters if any(is_called_eldest(book.plain, span) for _, span in person.uses)]
    return elder[0] if len(elder) == 1 else None


def _nearness(alias: Alias, hosts: Sequence[Draft], reach: int) -> np.ndarray:
    """Host by mention: whether the host is named within reach of it."""
    # A bare title goes by where it is used with a name: a lead is near everything.
    bearers = [[a for a in host.aliases if alias.name.words or alias.titles <= a.titles] for host in hosts]
    own = [np.sort([span.start for member in members for span in member.spans]) for members in bearers]
    return np.array([gaps(Spans.over(alias.spans).starts, offsets) < reach for offsets in own])


def settle(alias: Alias, hosts: Sequence[Draft], usual: Draft | None) -> None:
    """Give each mention to the only bearer who is named nearby; failing that, to the usual one or to nobody."""
    for span, near in zip(alias.spans, _nearness(alias, hosts, _SETTLING_REACH).T, strict=True):
        if host := hosts[int(near.argmax())] if near.sum() == 1 else usual:
            host.settled.append((alias.written, span))
            host.reasons[alias.written] = _AS_ELDEST if host is usual else _AS_NEAREST
            host.doubtful.add(alias.written)
