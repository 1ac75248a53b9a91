"""What names tell: titles, surnames in common, and what one character calls another."""

import re
from collections import Counter

import numpy as np

from castlist.doc.people import Character
from castlist.english.names import parse_name
from castlist.relations.pairs.table import Rows, Table
from castlist.relations.survey import Survey

STYLES = ("given", "surname", "plain", "married", "single", "kin", "rank", "learned")
_AGE = re.compile(r"\b(?:([Oo]ld)|([Yy]oung)|([Ll]ittle)) \Z")


class Naming:
    def __init__(self, survey: Survey, rows: Rows) -> None:
        self._rows = rows
        styles = [{alias: _style(alias, who) for alias in who.aliases} for who in survey.cast.characters]
        self._uses = np.zeros((len(styles), len(STYLES)), dtype=np.float32)
        self._ages = np.zeros((len(styles), _AGE.groups), dtype=np.float32)
        self._calls = np.zeros((len(rows), len(STYLES)), dtype=np.float32)
        self._coupled = np.zeros((len(rows), 1), dtype=np.float32)
        text, mentions = survey.book.plain, survey.mentions
        for each, voice in zip(mentions.all, mentions.voices, strict=True):
            who = rows.rank[each.character]
            if each.kind != "name" or (style := styles[who].get(text[each.start : each.end])) is None:
                continue
            self._uses[who, style] += 1
            if age := _AGE.search(text, max(0, each.start - 8), each.start):
                self._ages[who, (age.lastindex or 1) - 1] += 1
            speaker = mentions.quotes[voice].speaker if voice >= 0 else None
            if speaker and (row := rows.index.get((speaker, each.character))) is not None:
                self._calls[row, style] += 1
            other = mentions.starting.get(each.end + 5) if text.startswith(" and ", each.end) else None
            if other and (row := rows.index.get((each.character, other.character))) is not None:
                self._coupled[row] += 1

    def of_characters(self) -> Table:
        """How each is named, and how often called old, young or little."""
        total = self._uses.sum(axis=1, keepdims=True)
        table: Table = np.sqrt(np.hstack([self._uses / np.maximum(total, 1), 5 * self._ages / (total + 10)]))
        return table

    def of_rows(self) -> Table:
        """How a names b, and "a and b". Children do not call parents by name, nor servants their masters Tom."""
        total = self._calls.sum(axis=1, keepdims=True)
        return np.hstack([self._calls / (total + 1), np.log1p(total) / 3, np.log1p(self._coupled) / 2])

    def of_households(self) -> Table:
        """Whether the surnames agree, and if so what each of the two is: a wife, a maiden, a titled man or a youth."""
        rows = self._rows
        own = [rows.households.get(who, frozenset()) for who in rows.rank]
        bearers = Counter(home for each in own for home in each)
        flags = [
            (bool(common), bool(own[a] and own[b] and not common), any(bearers[home] == 2 for home in common))
            for a, b in zip(rows.a.tolist(), rows.b.tolist(), strict=True)
            for common in [own[a] & own[b]]
        ]
        surnames = np.array(flags, dtype=np.float32).reshape(-1, 3)
        shares = self._uses / np.maximum(self._uses.sum(axis=1, keepdims=True), 1)
        young = shares[:, [STYLES.index("given"), STYLES.index("single")]].sum(axis=1)
        kinds = np.column_stack(
            [gender * age for gender in (rows.is_female, 1 - rows.is_female) for age in (young, 1 - young)]
        )
        both = (kinds[rows.a, :, None] * kinds[rows.b, None, :]).reshape(len(rows), kinds.shape[1] ** 2)
        return np.hstack([surnames, 2 * surnames[:, :1] * both])


def _style(alias: str, character: Character) -> int:
    name = parse_name(alias)
    if name.titles:
        return STYLES.index("rank" if name.titles[0].kind == "given" else name.titles[0].kind)
    return STYLES.index("surname" if name.words == (character.surname,) else "given")
