"""Text that some program once decoded wrongly and then saved, as "ZoÃ«" for "Zoë"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from castlist.errors import CastlistError
from castlist.ingest.document import Block

_LOST = "\ufffd"
# ftfy is slow to import and to run. It has nothing to do where each letter outside ASCII stands alone.
_FOR_FTFY = re.compile("[^\0-\x7f‘’“”—–…\xa0](?:[^\0-\x7f]|(?<=[\x80-\x9f\ufffd]))")
# Mac Roman's closing marks as Windows shows them, as in "donÕt". ftfy neither mends nor notices these.
_MAC_MARKS = re.compile("[ÕÓ](?:(?<=[a-z]Õ)|(?<=[a-z][.,!?].))")
_TOLERATED_SHARE = 0.01  # of the paragraphs


def repair(blocks: Sequence[Block]) -> list[Block]:
    """The blocks as ftfy mends them. Raises `CastlistError` if more than a few are past mending."""
    repaired = list(blocks)
    garbled = []
    for index, block in enumerate(blocks):
        if not block.text.isascii() and (_FOR_FTFY.search(block.text) or _MAC_MARKS.search(block.text)):
            import ftfy

            repaired[index] = replace(block, text=ftfy.fix_encoding(block.text))
            if is_garbled(repaired[index].text) and not block.omitted:
                garbled.append(repaired[index].text)
    if len(garbled) > max(1, _TOLERATED_SHARE * len(blocks)):
        place = next((word for word in garbled[0].split() if is_garbled(word)), garbled[0])
        raise CastlistError(
            f"its text is garbled in {len(garbled):,} paragraphs, first at {place[:40]!r}, since it was once opened "
            "in the wrong encoding. Save it again from the original, as UTF-8."
        )
    return repaired


def is_garbled(text: str) -> bool:
    from ftfy.badness import is_bad

    return _LOST in text or is_bad(text) or _MAC_MARKS.search(text) is not None
