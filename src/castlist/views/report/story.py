"""What the report's scripts read. A character is their rank in the cast, and the long tables go as bare rows."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cache

from castlist.blas import one_thread
from castlist.doc.lookup import name_key
from castlist.doc.people import counted
from castlist.doc.quotes import QUOTE_KINDS
from castlist.doc.spans import Span
from castlist.doc.ties import Finding, Tie
from castlist.ingest.typography import straighten
from castlist.relations.households import LIKELY, find_households
from castlist.relations.roles import inverse, tie_word
from castlist.signals.embeddings.words import describing_places
from castlist.views.analysis import Analysis
from castlist.views.report.excerpts import choose_excerpts
from castlist.views.wording import BASES, QUOTE_VERBS, calm, chapter_labels, tie_sentence, tone_word, turn_sentence

Row = dict[str, object]
_DESCRIBED, _DESCRIBING_WORDS = 60, 24


@one_thread
def story_of(analysis: Analysis, *, full_text: bool) -> Row:
    rank: dict[str | None, int] = {None: -1} | {each.id: index for index, each in enumerate(analysis.characters)}
    labels, trajectories = chapter_labels(analysis.chapters), analysis.trajectories
    return {
        "key": hashlib.sha256((analysis.text_sha256 + analysis.corrections).encode()).hexdigest(),
        "textKey": analysis.text_sha256,
        "title": analysis.title,
        "author": analysis.author,
        "words": len(analysis.text.split()),
        "fullText": full_text,
        "pieces": [
            (piece.start, analysis.text[piece.start : piece.end])
            for piece in ([Span(0, len(analysis.text))] if full_text else choose_excerpts(analysis))
        ],
        "books": list(map(vars, analysis.books)),
        "chapters": [
            {"start": each.start, "end": each.end, "label": label, "title": calm(each.title), "heading": each.title}
            for each, label in zip(analysis.chapters, labels, strict=True)
        ],
        "characters": list(_characters(analysis)),
        "doubts": [
            vars(each) | {"character": rank[each.character], "likely": rank[analysis.lookup.find(each.likely or "")]}
            for each in analysis.doubts
        ],
        "mentions": list(_mentions(analysis, rank)),
        "quotes": list(_quotes(analysis, rank)),
        "quoteVerbs": [QUOTE_VERBS[kind] for kind in QUOTE_KINDS],
        "interactions": [(rank[e.a], rank[e.b], e.chapter, e.strength, e.start, e.end) for e in analysis.interactions],
        "tones": [(rank[e.a], rank[e.b], e.chapter, e.tone, e.start, e.end, e.words) for e in analysis.tones],
        **_ties(analysis, rank),
        "turns": [
            vars(each)
            | {"a": rank[each.a], "b": rank[each.b], "sentence": turn_sentence(each)}
            | {"passages": list(map(vars, each.passages))}
            for each in analysis.turning_points
        ],
        "slices": list(map(vars, trajectories.slices)),
        "paths": [{"tsne": each.points, "scaling": each.positions} for each in trajectories.paths],
        "distances": [vars(each) | {"a": rank[each.a], "b": rank[each.b]} for each in trajectories.distances],
        "spreadShown": trajectories.spread_shown,
    }


def _characters(analysis: Analysis) -> Iterator[Row]:
    places = analysis.explore.places
    for index, each in enumerate(analysis.characters):
        yield {
            "id": each.id,
            "name": each.name,
            "gender": each.gender,
            "isNarrator": each.is_narrator,
            "story": each.story,
            "aliases": [{"name": name, "key": name_key(name), "reason": each.reasons[name]} for name in each.aliases],
            "key": name_key(each.name),
            "place": places[each.id],
            "words": describing_places(analysis.explore.space, index, _DESCRIBING_WORDS) if index < _DESCRIBED else [],
        }


def _mentions(analysis: Analysis, rank: Mapping[str | None, int]) -> Iterator[tuple[int, int, int, int]]:
    """The last number is the alias's index, -1 for a pronoun or a role, and -2 for one that counts as an appearance."""

    @cache
    def alias_of(who: str, written: str) -> int:
        aliases, plain = list(analysis.characters[rank[who]].aliases), straighten(written)
        return aliases.index(plain) if plain in aliases else list(map(str.casefold, aliases)).index(plain.casefold())

    counts = counted(analysis.mentions, analysis.characters, analysis.narrators)
    for each, is_counted in zip(analysis.mentions, counts, strict=True):
        alias = (
            alias_of(each.character, analysis.text[each.start : each.end]) if each.kind == "name" else -1 - is_counted
        )
        yield each.start, each.end, rank[each.character], alias


def _quotes(analysis: Analysis, rank: Mapping[str | None, int]) -> Iterator[tuple[int, ...]]:
    for each in analysis.quotes:
        is_implied, kind = each.basis == "context", QUOTE_KINDS.index(each.kind or "speech")
        yield each.start, each.end, rank[each.speaker], rank[each.addressee], int(is_implied), kind


def _ties(analysis: Analysis, rank: Mapping[str | None, int]) -> Row:
    def describe(tie: Tie | Finding) -> Row:
        a, b = (analysis.characters[rank[who]] for who in (tie.a, tie.b))
        qualifier = getattr(tie, "qualifier", None)
        row: Row = {
            "a": rank[tie.a],
            "b": rank[tie.b],
            "type": tie.type,
            "confidence": tie.confidence,
            "sentence": tie_sentence(tie, a.gender),
            "words": [tie_word(tie.type, a.gender, qualifier), tie_word(inverse(tie.type), b.gender, qualifier)],
            "evidence": [{"start": each.start, "end": each.end} for each in tie.evidence],
        }
        if isinstance(tie, Tie):
            row |= {"category": tie.category, "basis": BASES[tie.basis], "knownFrom": tie.known_from}
            row |= {"first": tie.chapters[0], "last": tie.chapters[-1]}
            row["premises"] = [(rank[each.a], rank[each.b], each.type) for each in tie.follows_from]
        return row

    return {
        "relations": [
            {"chief": each.type, "tone": tone_word(each.tone), "ties": list(map(describe, each.history))}
            for each in analysis.relations
        ],
        "ownRelations": list(map(describe, analysis.own_relations)),
        "contradictions": [(describe(each.held), describe(each.stated)) for each in analysis.contradictions],
        "households": [
            {"partners": [rank[who] for who in each.partners], "children": [rank[who] for who in each.children]}
            for each in find_households(analysis.relations)
        ],
        "likely": LIKELY,
    }
