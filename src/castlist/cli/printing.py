"""Findings as lines for a terminal or a pipe."""

import textwrap
from collections.abc import Iterable, Sequence

from castlist.cli.terminal import say
from castlist.doc.people import Character
from castlist.doc.spans import Span, Spans
from castlist.doc.ties import Tie
from castlist.errors import CastlistError
from castlist.relations.roles import tie_word
from castlist.views.analysis import Analysis
from castlist.views.wording import BASES, chapter_labels, fill, tie_sentence, tone_word, turn_sentence

_ALIASES_SHOWN, _PASSAGES_SHOWN, _CHAPTERS_SHOWN = 4, 2, 3
_WIDTH, _LONGEST_PASSAGE = 100, 300


def print_cast(analysis: Analysis, count: int | None) -> None:
    relatives = sum(relation.category == "family" for relation in analysis.relations)
    counts = f"chapters: {len(analysis.chapters)}, characters: {len(analysis.characters)}, family ties: {relatives}"
    say(f"{analysis.title} ({counts})", bold=True)
    if not (shown := analysis.characters[:count]):
        return
    width = max(len("Character"), *(len(character.name) for character in shown))
    say(f"\n{'Character':{width}}  Mentions  Also called")
    for character in shown:
        others = [alias for alias in character.aliases if alias != character.name][:_ALIASES_SHOWN]
        say(f"{character.name:{width}}  {character.mentions:8,}  {', '.join(others)}".rstrip())
    say("")


def print_pair(analysis: Analysis, a: Character, b: Character) -> None:
    if a is b:
        raise CastlistError(f"Both are names of {a.name}. Give two characters.")
    pair, labels, relation = {a.id, b.id}, chapter_labels(analysis.chapters), analysis.relation(a.id, b.id)
    people = {character.id: character for character in analysis.characters}
    say(f"{a.name} and {b.name}, in {analysis.title}", bold=True)
    for tie in relation.history if relation else ():
        sentence = fill(tie_sentence(tie, people[tie.a].gender), people[tie.a].name, people[tie.b].name)
        say(f"\n{sentence} ({_grounds(tie, labels)}).")
        for claim in tie.follows_from:
            bearer, owner = people[claim.a], people[claim.b]
            say(f"  {bearer.name} is the {tie_word(claim.type, bearer.gender)} of {owner.name}.")
        _print_passages(analysis, labels, tie.evidence[:_PASSAGES_SHOWN])
    if not relation:
        say("\nNo tie between them was found.")
    if talk := sorted((e for e in analysis.interactions if {e.a, e.b} == pair), key=lambda each: -each.strength):
        most = "; ".join(labels[each.chapter] for each in talk[:_CHAPTERS_SHOWN])
        say(f"\nThey meet in {len(talk)} of the {len(labels)} chapters, and talk most in {most}.")
    if relation and (tone := tone_word(relation.tone)):
        say(f"Their words are {tone} on the whole.")
    for point in (each for each in analysis.turning_points if {each.a, each.b} == pair):
        say(f"\nFrom {labels[point.chapter]}, {fill(turn_sentence(point), a.name, b.name)}.")
        _print_passages(analysis, labels, point.passages)


def _grounds(tie: Tie, labels: Sequence[str]) -> str:
    chapters = " to ".join(dict.fromkeys([labels[tie.chapters[0]], labels[tie.chapters[-1]]]))
    return f"{chapters}; {BASES[tie.basis]}; confidence {tie.confidence:.0%}"


def _print_passages(analysis: Analysis, labels: Sequence[str], passages: Iterable[Span]) -> None:
    chapters = Spans.over(analysis.chapters)
    for each in passages:
        words = textwrap.shorten(analysis.text[each.start : each.end], _LONGEST_PASSAGE, placeholder=" ...")
        label = labels[int(chapters.locate(each.start))]
        for line in textwrap.wrap(f"{label}: {words}", _WIDTH, initial_indent="  ", subsequent_indent="    "):
            say(line)
