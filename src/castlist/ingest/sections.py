"""Divide a document's blocks into the story's chapters, leaving out what is not story."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from castlist.doc.omissions import Reason
from castlist.ingest.back_matter import not_story, teaser_start, title_after_the_end
from castlist.ingest.chapters import chapter_starts
from castlist.ingest.closing_pages import closing_start, misnamed_last_chapter
from castlist.ingest.document import Block, word_count
from castlist.ingest.front_matter import Stretch, openings, story_start
from castlist.ingest.heading_pattern import matching_starts
from castlist.ingest.headings import Heading, is_headed, looks_like_title, parse_heading
from castlist.ingest.matter import is_doubtful
from castlist.ingest.parts import find_parts
from castlist.ingest.prose import is_imprint, is_prose
from castlist.ingest.typography import unwrap
from castlist.ingest.wrapping import is_message

_SHORTEST_OPENING_CHAPTER = 400
_LONGEST_TITLE = 300  # characters


@dataclass(frozen=True)
class Section:
    """A chapter before it has offsets."""

    title: str
    body: tuple[Block, ...]
    heading: tuple[Block, ...] = ()  # the blocks that print the title, if any do
    part: str | None = None


@dataclass(frozen=True)
class Division:
    sections: Sequence[Section] = ()
    front: Sequence[Block] = ()  # the blocks before the first chapter
    reasons: Mapping[Block, Reason] = field(
        default_factory=dict
    )  # A block in neither this nor a section is front matter.


def divide(blocks: Sequence[Block], pattern: str | None, author: str | None) -> Division:
    """`pattern` is a regular expression for the chapters' headings."""
    words_before = [0, *accumulate(block.words for block in blocks)]
    teaser = teaser_start(blocks, words_before)
    end = closing_start(blocks[:teaser], author)
    reasons = dict.fromkeys(blocks[end:teaser], Reason.BACK_MATTER) | dict.fromkeys(blocks[teaser:], Reason.TEASER)
    blocks, words_before = blocks[:end], words_before[: end + 1]
    headings = {h.index: h for index, block in enumerate(blocks) if (h := parse_heading(index, block))}
    starts = matching_starts(blocks, pattern, words_before) if pattern else _starts(blocks, headings, words_before)
    if not starts:
        start = story_start(blocks) % len(blocks)  # With no prose at all, everything is kept.
        reasons.update(not_story(blocks[start:], ending=len(blocks) * 4 // 5 - start))
        return Division([Section("Whole text", _without(blocks[start:], reasons))], blocks[:start], reasons)
    parts = find_parts(blocks, headings, starts, words_before)
    stops = [*(part.first_block for part in parts[1:]), len(blocks)]
    titled_below = _titled_below(blocks, headings, starts)
    sections = []
    for start, part, stop in zip(starts, parts, stops, strict=True):
        section = _section(blocks[start:stop], start in titled_below)
        part_page = blocks[part.first_block : start]
        reasons.update((block, Reason.HEADING) for block in part_page if not _is_text(block))
        reasons.update(not_story(section.body, ending=0 if stop == len(blocks) else len(section.body)))
        sections.append(replace(section, body=_without((*part_page, *section.body), reasons), part=part.title))
    front = blocks[: parts[0].first_block]
    return Division(_with_openings(openings(front, blocks[starts[0]].level), sections), front, reasons)


def _starts(blocks: Sequence[Block], headings: Mapping[int, Heading], words_before: Sequence[int]) -> list[int]:
    starts = chapter_starts(blocks, headings, words_before)
    if not starts:
        return starts
    sequel = title_after_the_end(blocks, starts[-1] + 2) or misnamed_last_chapter(blocks, starts[-1] + 2)
    return starts if sequel is None else [*starts, sequel]


def _is_text(block: Block) -> bool:
    """Of the blocks between a part's heading and its first chapter's, which are mostly titles."""
    return is_prose(block) and not block.text.isupper() and not (parse_heading(0, block) or is_imprint(block))


def _without(blocks: Iterable[Block], reasons: Mapping[Block, Reason]) -> tuple[Block, ...]:
    return tuple(block for block in blocks if block not in reasons)


def _titled_below(blocks: Sequence[Block], headings: Mapping[int, Heading], starts: Sequence[int]) -> set[int]:
    """The chapters whose title is the block after their number, if that is the book's habit."""
    untitled = [i for i in starts if i in headings and not headings[i].has_title and i + 2 < len(blocks)]
    titled = {i for i in untitled if _is_title_below(blocks, headings, i)}
    return titled - {start - 1 for start in starts} if len(titled) > 0.6 * len(untitled) else set()


def _is_title_below(blocks: Sequence[Block], headings: Mapping[int, Heading], start: int) -> bool:
    """The number of a chapter's first scene, the first of some messages and a note's label are not its title."""
    block, scene = blocks[start + 1], headings.get(start + 1)
    is_scene = scene is not None and scene.number == 1 and scene.style in ("roman", "arabic")
    is_label = is_headed(block, "note_labels") and not is_doubtful(block)
    is_exchange = is_message(block.text) and is_message(blocks[start + 2].text)
    return bool(block.level or looks_like_title(block.text)) and not (is_scene or is_exchange or is_label)


def _section(blocks: Sequence[Block], is_titled_below: bool) -> Section:
    """A chapter's title and its paragraphs. Text may start on the very line after the heading."""
    first, _, rest = blocks[0].text.strip().partition("\n")
    heading, body = tuple(blocks[:1]), tuple(blocks[1:])
    is_wrapped_title = len(first) > 50 and len(rest) < _LONGEST_TITLE
    if is_titled_below and body:
        rest, heading, body = f"{rest} {body[0].text}", tuple(blocks[:2]), body[1:]
    elif rest and not (blocks[0].level or looks_like_title(rest) or is_wrapped_title):
        rest, body = "", (Block(rest), *body)
    is_number_only = (numbering := parse_heading(0, Block(first))) is not None and not numbering.has_title
    joint = ": " if rest and is_number_only and first[-1].isalnum() else " "
    return Section(unwrap(first + joint + rest), body, heading)


def _with_openings(stretches: Iterable[Stretch], chapters: Sequence[Section]) -> list[Section]:
    """Story before the first chapter is a chapter if it has a title or is long, and otherwise goes with the first."""
    sections, short = [], list[Block]()
    for title, body in stretches:
        if title:
            sections.append(Section(unwrap(title.text), (*short, *body), (title,)))
        elif word_count(body) >= _SHORTEST_OPENING_CHAPTER:
            sections.append(Section("Opening", (*short, *body)))
        else:
            short += body
            continue
        short = []
    return [*sections, replace(chapters[0], body=(*short, *chapters[0].body)), *chapters[1:]]
