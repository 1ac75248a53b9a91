"""The family trees as GEDCOM 5.5.1, which genealogy programs read."""

from collections.abc import Iterator, Mapping, Sequence

from castlist.doc.people import Character
from castlist.doc.ties import Tie
from castlist.io.gedcom_names import mens_given_names, name_lines
from castlist.relations.households import Household, find_households, likely_family_ties
from castlist.relations.roles import inverse, tie_word
from castlist.views.analysis import Analysis

_SEXES = {"female": "F", "male": "M", None: "U"}
_LONGEST_PIECE = 100  # of a note, so that a line keeps under 255 characters when each @ is doubled


def to_gedcom(analysis: Analysis) -> bytes:
    """Everybody who has a likely family tie. Ties that no family record holds are associations."""
    households, ties = find_households(analysis.relations), likely_family_ties(analysis.relations)
    related = {who for tie in ties for who in (tie.a, tie.b)}
    people = {each.id: each for each in analysis.characters if each.id in related}
    surnames = {each.surname for each in analysis.characters}
    men = mens_given_names(analysis.characters)
    pointers = {who: f"@I{number}@" for number, who in enumerate(people, 1)}
    homes = {f"@F{number}@": household for number, household in enumerate(households, 1)}
    lines = ["0 HEAD", "1 SOUR castlist", f"2 VERS {analysis.version}", "1 SUBM @U1@", "1 GEDC", "2 VERS 5.5.1"]
    lines += ["2 FORM LINEAGE-LINKED", "1 CHAR UTF-8", *_note(f"The families in {analysis.title}")]
    lines += ["0 @U1@ SUBM", "1 NAME castlist"]
    for who, character in people.items():
        lines += [f"0 {pointers[who]} INDI", *name_lines(character, surnames, men)]
        lines.append(f"1 SEX {_SEXES[character.gender]}")
        lines += _memberships(who, homes)
        for other, word in _other_kin(who, ties, households, people):
            lines += [f"1 ASSO {pointers[other]}", f"2 RELA {word}"]
        lines += _note(f"Called {', '.join(character.aliases) or character.name}")
    for pointer, household in homes.items():
        lines.append(f"0 {pointer} FAM")
        lines += [f"1 {tag} {pointers[who]}" for tag, who in _partners(household, people)]
        lines += [f"1 CHIL {pointers[who]}" for who in household.children]
        lines += ["1 MARR Y"] * household.is_married
    return "".join(f"{line}\r\n" for line in [*lines, "0 TRLR"]).encode("utf-8-sig")


def _memberships(who: str, homes: Mapping[str, Household]) -> Iterator[str]:
    for pointer, household in homes.items():
        if who in household.children:
            yield f"1 FAMC {pointer}"
            yield from ["2 PEDI adopted"] * (who in household.adopted)
        if who in household.partners:
            yield f"1 FAMS {pointer}"


def _other_kin(
    who: str, ties: Sequence[Tie], households: Sequence[Household], people: Mapping[str, Character]
) -> Iterator[tuple[str, str]]:
    """Those whose tie neither a household holds nor other ties give, and what each is to this person."""
    housed = {other for each in households if who in (own := each.partners + each.children) for other in own}
    for tie in (tie for tie in ties if who in (tie.a, tie.b) and not tie.follows_from):
        other, role = (tie.a, tie.type) if who == tie.b else (tie.b, inverse(tie.type))
        if other not in housed:
            yield other, tie_word(role, people[other].gender, tie.qualifier)


def _partners(household: Household, people: Mapping[str, Character]) -> Iterator[tuple[str, str]]:
    """The format has one place for a husband and one for a wife, whoever fills them."""
    ordered = sorted(household.partners, key=lambda who: ("male", None, "female").index(people[who].gender))
    is_lone_mother = [people[who].gender for who in ordered] == ["female"]
    return zip(("HUSB", "WIFE")[is_lone_mother:], ordered, strict=False)


def _note(text: str) -> Iterator[str]:
    """Readers trim each line, so a long note is cut inside a word."""
    text, tag = " ".join(text.split()), "1 NOTE"
    while text:
        cuts = (at for at in range(_LONGEST_PIECE, 1, -1) if " " not in text[at - 1 : at + 1])
        cut = next(cuts, _LONGEST_PIECE)
        yield f"{tag} {text[:cut].replace('@', '@@')}"
        text, tag = text[cut:], "2 CONC"
