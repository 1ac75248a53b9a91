"""Which of a book's numbered headings count its chapters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from castlist.english.words import word_rows
from castlist.ingest.headings import NEXT, Heading

_BARE_STYLES = ("roman titled", "arabic titled", "spelled titled", "roman", "arabic", "spelled")
_STYLES = (*word_rows("chapter_words")[0], *_BARE_STYLES, *reversed(word_rows("part_words")[0]))
_LONGEST_CONTENTS_ENTRY = 80
_MOST_QUOTED_RUNS = 3


def numbered_chapters(headings: Sequence[Heading], words_before: Sequence[int]) -> list[Heading]:
    """The headings of the first style that counts its way through the book.

    `words_before` gives the number of words before each block, and last the book's total.
    """
    by_style: dict[str, list[Heading]] = defaultdict(list)
    for heading in headings:
        by_style[heading.style].append(heading)
    series = [
        _fill_gaps(_in_sequence(by_style[style], words_before), headings) for style in _STYLES if style in by_style
    ]
    for least_reach in (0.5, 0.2):
        spanning = [each for each in series if reach([h.index for h in each], words_before) >= least_reach]
        if spanning:
            chosen = _innermost(spanning)
            return _opening_series(series, chosen[0], words_before) + chosen
    return next((chosen for chosen in series if chosen and chosen[0].is_chapter), [])


def _innermost(spanning: Sequence[list[Heading]]) -> list[Heading]:
    """The first; but bare numbers are parts, not chapters, if another count runs on straight through them."""
    if spanning[0][0].style not in _BARE_STYLES:
        return spanning[0]
    return max([spanning[0], *(series for series in spanning if len(_runs(series)) == 1)], key=len)


def reach(indexes: Sequence[int], words_before: Sequence[int]) -> float:
    """The share of the book that headings govern, if the last unit is as long as the others."""
    if len(indexes) < 2:
        return 0.0
    between = words_before[indexes[-1]] - words_before[indexes[0]]
    return between * len(indexes) / (len(indexes) - 1) / words_before[-1]


def _in_sequence(headings: Sequence[Heading], words_before: Sequence[int]) -> list[Heading]:
    """Without tables of contents, lists, stanzas, repeats and stray numbers."""
    headings = _without_scenes(headings)
    ends = [*(heading.index for heading in headings[1:]), len(words_before) - 1]
    size = {h.index: words_before[end] - words_before[h.index] for h, end in zip(headings, ends, strict=True)}
    runs = _runs(headings)
    # The last heading of a run is left out: what follows a table of contents is not its last entry.
    typical = [median(size[heading.index] for heading in run[:-1] or run) for run in runs]
    least = min(_LONGEST_CONTENTS_ENTRY, max(typical) / 5)
    runs = _runs([h for run, words in zip(runs, typical, strict=True) if words >= least for h in run])
    runs = _without_quoted(runs, size, max(typical))
    # A draft repeats a number now and then; running heads repeat most.
    has_running_heads = sum(a.number == b.number != NEXT for a, b in pairwise(headings)) >= max(2, len(headings) / 2)
    kept: list[Heading] = []
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        previous = kept[-1].number if kept else 0
        if run[0].number == previous != 1:
            is_draft = bool(kept) and run[0].is_chapter and not has_running_heads and size[kept[-1].index] >= least
            run = run if is_draft else run[1:]
        elif len(run) == 1 and not run[0].is_chapter:
            fills_a_gap = following is not None and following[0].number == previous + 2
            if not (fills_a_gap or 0 < run[0].number - previous <= 2):
                continue
        kept += run
    return kept


def _without_scenes(headings: Sequence[Heading]) -> Sequence[Heading]:
    """Only the chapters, where some of them open with scenes that are numbered in the same way."""
    opens_scenes = {a for a, b in pairwise(headings) if b.index == a.index + 1 and b.number == 1}
    if len(opens_scenes) < 3:
        return headings
    chapters: list[Heading] = []
    scene = 0
    for heading in headings:
        is_next_chapter = heading.number == len(chapters) + 1
        if heading in opens_scenes or (is_next_chapter and (not scene or heading.number != scene + 1)):
            chapters.append(heading)
            scene = 0
        else:
            scene = heading.number
    are_parts = opens_scenes.issuperset(chapters)
    return [heading for heading in headings if heading not in opens_scenes] if are_parts else chapters


def _without_quoted(runs: Sequence[list[Heading]], size: Mapping[int, int], typical: float) -> list[list[Heading]]:
    """Without the chapters of a story inside a chapter, after which the book's own count goes on."""
    kept: list[list[Heading]] = []
    for run in runs:
        words = 0
        for back in range(1, min(len(kept), _MOST_QUOTED_RUNS + 1)):
            words += sum(size[heading.index] for heading in kept[-back])
            is_quoted = kept[-back][0].number == 1 and len(kept[-back]) > 1 and words < 2 * typical
            if is_quoted and run[0].number == kept[-back - 1][-1].number + 1:
                del kept[-back:]
                break
        kept.append(run)
    return kept


def _runs(headings: Sequence[Heading]) -> list[list[Heading]]:
    runs: list[list[Heading]] = []
    for heading in headings:
        if runs and heading.number == NEXT:
            heading = replace(heading, number=runs[-1][-1].number + 1)
        if runs and heading.number == runs[-1][-1].number + 1:
            runs[-1].append(heading)
        else:
            runs.append([heading])
    return runs


def _fill_gaps(chosen: Sequence[Heading], headings: Sequence[Heading]) -> list[Heading]:
    """With the headings of other styles that carry on the count where this style breaks off."""
    filled: list[Heading] = []
    upcoming = list(reversed(chosen))
    own_count: dict[str, int] = {}  # where each other style has got to in numbering something else
    for heading in headings:
        if upcoming and heading.index == upcoming[-1].index:
            filled.append(upcoming.pop())
        elif filled and heading.style != chosen[0].style:
            is_missing = not upcoming or upcoming[-1].number > heading.number
            is_bare = heading.style in _BARE_STYLES or heading.is_chapter
            if is_bare and is_missing and filled[-1].number == heading.number - 1 != own_count.get(heading.style):
                filled.append(heading)
            else:
                own_count[heading.style] = heading.number
    return filled


def _opening_series(series: Sequence[list[Heading]], first: Heading, words_before: Sequence[int]) -> list[Heading]:
    """Units with a name of their own before chapter one, such as the letters that frame a story."""
    for other in series:
        opening = [heading for heading in other if heading.index < first.index]
        sizes = [words_before[b.index] - words_before[a.index] for a, b in pairwise(opening)]
        if sizes and min(sizes) > _LONGEST_CONTENTS_ENTRY and other[0].style in word_rows("chapter_words")[0]:
            return opening
    return []
