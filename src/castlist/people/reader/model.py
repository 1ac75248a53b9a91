"""The reader's two networks, run over a whole script."""

import hashlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from castlist.doc.quotes import QUOTE_KINDS
from castlist.doc.spans import Integers
from castlist.models.cache import LogitCache
from castlist.models.manifest import read_manifest, unloadable
from castlist.models.sessions import open_session
from castlist.models.shared import SharedModel
from castlist.people.reader.blocks import LINE_SCOPES, LINE_USES, SCOPES, USES, VOICE, Blocks
from castlist.people.reader.script import OUTSIDER, Script, Site, known_mentions
from castlist.people.reader.vocabulary import MARKS, Sign, Vocabulary
from castlist.people.reader.windows import (
    REACH,
    SITE_FEATURES,
    SITES,
    SLOT_FEATURES,
    SLOTS,
    Floats,
    Inputs,
    People,
    make_window,
    padded,
    site_rows,
)

WEIGHTS, NARRATOR_WEIGHTS, VOCABULARY = "model.onnx", "narrators.onnx", "vocabulary.txt"
LABELS = (*QUOTE_KINDS, "none")
FEATURES = {
    "signs": [*(sign.name.lower() for sign in Sign), *MARKS],
    "site_kinds": [site.name.lower() for site in Site],
    "window": [f"{SITES} sites", f"{SLOTS} slots"],
    "site": SITE_FEATURES,
    "slot": SLOT_FEATURES,
    "narrator_uses": (*USES, *SCOPES),
    "narrator_lines": (*LINE_USES, *LINE_SCOPES),
    "narrator_voice": VOICE,
}
_MARGIN = 24  # sites at a window's edge, which are answered by the next window


@dataclass(frozen=True, eq=False)
class Reading:
    """The answers for each site of a script, in order."""

    people: Integers  # site x slot: whose slot it is
    meant: Floats  # site x slot: the probability that they are meant, or speak
    addressed: Floats  # site x slot
    kinds: Floats  # site x LABELS


class Reader(SharedModel):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.fingerprint: str = read_manifest(folder, LABELS, FEATURES)["sha256"]
        try:
            self.vocabulary = Vocabulary((folder / VOCABULARY).read_text(encoding="utf-8").splitlines())
        except (OSError, ValueError) as error:
            raise unloadable(folder) from error
        self._sites, self._narrators = open_session(folder / WEIGHTS), open_session(folder / NARRATOR_WEIGHTS)

    def narrators(self, blocks: Blocks) -> Floats:
        """Block x slot: the probability that "I" is they."""
        probabilities: Floats = self._narrators.run(None, blocks.inputs)[0]
        return probabilities

    def read(self, script: Script, people: People) -> Reading:
        """In overlapping windows, each alone, so that the answers do not depend on the number of threads."""
        sites = np.flatnonzero(script["site"])
        names = known_mentions(script)
        name_starts = names["start"].copy()

        def read_window(window_at: tuple[int, slice]) -> list[np.ndarray]:
            first, kept = window_at
            rows = script[site_rows(sites, first, SITES, len(script))]
            start, end = int(rows["start"][0]), int(rows["start"][-1]) + 1
            far, near, after, past = np.searchsorted(name_starts, [start - REACH, start, end, end + REACH])
            window = make_window(rows, np.concatenate([names[far:near], names[after:past]]), people)
            slots = np.tile(padded(window.people, SLOTS, OUTSIDER), (SITES, 1))
            return [slots[kept], *np.hsplit(self._probabilities(window.inputs)[kept], [SLOTS, 2 * SLOTS])]

        with ThreadPoolExecutor(self._threads) as pool:
            answers = list(pool.map(read_window, windows_over(len(sites))))
        return Reading(*map(np.concatenate, zip(*answers, strict=True)))

    def _probabilities(self, inputs: Inputs) -> Floats:
        """For each site, those of `Reading` side by side. Rounded, most are zero, which keeps the cache small."""

        def ask(new: Sequence[int]) -> Iterator[Floats]:
            for _ in new:
                meant, *of_quotations = self._sites.run(None, inputs)
                is_quotation = inputs["site_kinds"][:, None] == Site.QUOTATION
                yield np.hstack([meant, *(table * is_quotation for table in of_quotations)]).round(3)

        digest = hashlib.blake2b(b"".join(table.tobytes() for table in inputs.values())).hexdigest()
        (answer,) = (self._cache or LogitCache()).fetch([f"{self.fingerprint} {digest}"], ask)
        return answer.reshape(SITES, -1)


def windows_over(sites: int) -> Iterator[tuple[int, slice]]:
    """Each window's first site, and the part of it whose answers are kept."""
    first = answered = 0
    while first + SITES < sites:
        yield first, slice(answered - first, SITES - _MARGIN)
        answered = first + SITES - _MARGIN
        first = min(answered - _MARGIN, sites - SITES)
    yield first, slice(answered - first, sites - first)
