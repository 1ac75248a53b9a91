"""An analysis as tables. The first row of each names its columns."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from castlist.doc.analysis import Record
from castlist.doc.spans import Span
from castlist.doc.ties import Tie
from castlist.errors import CastlistError

if TYPE_CHECKING:
    import pandas

Rows = Iterator[Sequence[object]]
_PASSAGE = ("start", "end", "text")
# A column has one type in every table, even an empty one. The others hold text.
_TYPES = {
    **dict.fromkeys(("book", "chapter", "slice", "story", "start", "end", "first_appearance", "mentions"), "Int64"),
    **dict.fromkeys(
        ("first_chapter", "last_chapter", "known_from", "contradiction", "words", "words_left_out"), "Int64"
    ),
    **dict.fromkeys(("confidence", "tone", "strength", "before", "after", "p_value", "margin"), "float64"),
    **dict.fromkeys(("cosine_distance", "x", "y", "scaled_x", "scaled_y"), "float64"),
    **{"is_narrator": "bool", "chapters": "Int64", "characters": "Int64", "seconds": "float64"},
}


def _books(analysis: Record) -> Rows:
    yield "book", "title", "author", "start", "end"
    for index, book in enumerate(analysis.books):
        yield index, book.title, book.author, book.start, book.end


def _chapters(analysis: Record) -> Rows:
    yield "chapter", "book", "title", "part", "start", "end"
    for index, chapter in enumerate(analysis.chapters):
        yield index, chapter.book, chapter.title, chapter.part, chapter.start, chapter.end


def _omissions(analysis: Record) -> Rows:
    yield "book", "reason", "words", "start", "opening"
    yield from ((each.book, each.reason.value, each.words, each.start, each.opening) for each in analysis.omissions)


def _characters(analysis: Record) -> Rows:
    yield "id", "name", "gender", "mentions", "first_appearance", "is_narrator", "story"
    for character in analysis.characters:
        yield (
            character.id,
            character.name,
            character.gender,
            character.mentions,
            character.first_appearance,
            character.is_narrator,
            character.story,
        )


def _presence(analysis: Record) -> Rows:
    yield "character", "chapter", "mentions"
    for character in analysis.characters:
        yield from ((character.id, *row) for row in enumerate(character.mentions_by_chapter) if row[1])


def _aliases(analysis: Record) -> Rows:
    yield "character", "alias", "mentions", "reason"
    for character in analysis.characters:
        for alias, count in character.aliases.items():
            yield character.id, alias, count, character.reasons[alias]


def _mentions(analysis: Record) -> Rows:
    yield "start", "end", "character", "kind", "text", "confidence"
    for mention in analysis.mentions:
        yield (
            mention.start,
            mention.end,
            mention.character,
            mention.kind,
            analysis.text[mention.start : mention.end],
            mention.confidence,
        )


def _quotes(analysis: Record) -> Rows:
    yield "start", "end", "speaker", "addressee", "basis", "text", "confidence", "kind"
    for quote in analysis.quotes:
        yield (
            quote.start,
            quote.end,
            quote.speaker,
            quote.addressee,
            quote.basis,
            analysis.text[quote.start : quote.end],
            quote.confidence,
            quote.kind,
        )


def _addressees(analysis: Record) -> Rows:
    yield "start", "end", "speaker", "addressee", "confidence"
    for quote in analysis.quotes:
        yield from ((quote.start, quote.end, quote.speaker, *row) for row in quote.addressees.items())


def _narrators(analysis: Record) -> Rows:
    yield "start", "end", "character", "confidence"
    yield from ((each.start, each.end, each.character, each.confidence) for each in analysis.narrators)


def _relations(analysis: Record) -> Rows:
    yield "a", "type", "b", "category", "qualifier", "confidence", "tone", "basis", "follows_from", *_PASSAGE
    for each in analysis.relations:
        tie = each.a, each.type, each.b, each.category, each.qualifier, each.confidence, each.tone, each.basis
        yield *tie, _premises(each), *_best(analysis, each.evidence)


def _history(analysis: Record) -> Rows:
    chapters = "first_chapter", "last_chapter", "known_from"
    yield "a", "type", "b", "category", "confidence", *chapters, "follows_from", *_PASSAGE
    for tie in (tie for relation in analysis.relations for tie in relation.history):
        held = tie.a, tie.type, tie.b, tie.category, tie.confidence, tie.chapters[0], tie.chapters[-1]
        yield *held, tie.known_from, _premises(tie), *_best(analysis, tie.evidence)


def _contradictions(analysis: Record) -> Rows:
    yield "contradiction", "side", "a", "type", "b", *_PASSAGE
    for index, each in enumerate(analysis.contradictions):
        for side, found in (("stated", each.stated), ("held", each.held)):
            for evidence in found.evidence:
                yield index, side, found.a, found.type, found.b, *_best(analysis, [evidence])


def _own_relations(analysis: Record) -> Rows:
    yield "a", "type", "b", "confidence", *_PASSAGE
    for each in analysis.own_relations:
        yield each.a, each.type, each.b, each.confidence, *_best(analysis, each.evidence)


def _premises(tie: Tie) -> str:
    return "; ".join(f"{claim.a} {claim.type} {claim.b}" for claim in tie.follows_from)


def _best(analysis: Record, evidence: Sequence[Span]) -> Sequence[object]:
    return next(((each.start, each.end, analysis.text[each.start : each.end]) for each in evidence), (None,) * 3)


def _interactions(analysis: Record) -> Rows:
    yield "a", "b", "chapter", "strength", "start", "end"
    yield from ((each.a, each.b, each.chapter, each.strength, each.start, each.end) for each in analysis.interactions)


def _tones(analysis: Record) -> Rows:
    yield "a", "b", "chapter", "tone", "words", *_PASSAGE
    yield from (
        (each.a, each.b, each.chapter, each.tone, each.words, *_best(analysis, [each])) for each in analysis.tones
    )


def _turning_points(analysis: Record) -> Rows:
    yield "a", "b", "signal", "chapter", "start", "before", "after", "p_value", "text_before", "text_after"
    for each in analysis.turning_points:
        sides = (
            [span for span in each.passages if (span.start >= each.start) == is_after] for is_after in (False, True)
        )
        texts = (_best(analysis, side)[-1] for side in sides)
        yield each.a, each.b, each.signal, each.chapter, each.start, each.before, each.after, each.p_value, *texts


def _distances(analysis: Record) -> Rows:
    yield "a", "b", "slice", "cosine_distance", "margin"
    for each in analysis.trajectories.distances:
        yield from (
            (each.a, each.b, index, *row) for index, row in enumerate(zip(each.cosine, each.margin, strict=True))
        )


def _paths(analysis: Record) -> Rows:
    yield "character", "slice", "label", "mentions", "x", "y", "scaled_x", "scaled_y"
    for path in analysis.trajectories.paths:
        for index, piece in enumerate(analysis.trajectories.slices):
            point, position = (plane[index] or (None, None) for plane in (path.points, path.positions))
            yield path.character, index, piece.label, path.mentions[index], *point, *position


TABLES: Mapping[str, Callable[[Record], Rows]] = {
    "books": _books,
    "chapters": _chapters,
    "omissions": _omissions,
    "characters": _characters,
    "presence": _presence,
    "aliases": _aliases,
    "mentions": _mentions,
    "quotes": _quotes,
    "addressees": _addressees,
    "narrators": _narrators,
    "relations": _relations,
    "history": _history,
    "contradictions": _contradictions,
    "own_relations": _own_relations,
    "interactions": _interactions,
    "tones": _tones,
    "turning_points": _turning_points,
    "distances": _distances,
    "paths": _paths,
}


def type_of(column: str) -> str:
    """By its name in pandas."""
    return _TYPES.get(column, "string")


def to_frame(analysis: Record, name: str) -> "pandas.DataFrame":
    import pandas  # slow to import

    if name not in TABLES:
        raise CastlistError(f"No table is called '{name}'. Choose one of {', '.join(TABLES)}.")
    heading, *rows = TABLES[name](analysis)
    types = {str(column): type_of(str(column)) for column in heading}
    return pandas.DataFrame(rows, columns=list(types), dtype=object).astype(types)
