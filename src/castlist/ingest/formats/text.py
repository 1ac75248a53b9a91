"""Plain text."""

import math
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import charset_normalizer
from charset_normalizer.utils import any_specified_encoding

from castlist.errors import CastlistError
from castlist.ingest.document import Block, Document
from castlist.ingest.garbling import is_garbled
from castlist.ingest.wrapping import paragraphs_of_lines

_UNICODE = ("utf_8", "utf_16", "utf_32")  # The last two are tried only after a byte-order mark.
_RARE = ("mac_roman", "utf_16_le", "utf_16_be")  # A few lines are too little to tell these by.
_WESTERN = ("cp1252", "mac_roman")  # The first wins a tie.
_TELLING_WORDS = 200
# str.splitlines would also cut at U+0085, which garbled text has inside its words.
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\v", "\f", "\u2028", "\u2029")


def decode_file(path: Path) -> str:
    """A file that the user wrote, in whichever encoding."""
    try:
        return _decode(path.read_bytes(), ["cp1252"])
    except OSError as error:
        raise CastlistError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def decode(data: bytes) -> str:
    """A book's text, in the encoding that it declares or in one that English books are saved in."""
    return _decode(data, list(filter(None, (any_specified_encoding(data), "cp1252", *_RARE))))


def _decode(data: bytes, others: Sequence[str]) -> str:
    """The `others` do not compete with Unicode: charset-normalizer can rank them above valid UTF-8 that is terse."""
    guesses = (_best(data, encodings) for encodings in (_UNICODE, others))
    best = next((guess for guess in guesses if guess is not None and "\0" not in str(guess)), None)
    if best is None:
        raise CastlistError("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text.")
    if best.encoding == "mac_roman" and is_garbled(str(best)):  # Any bytes decode as Mac Roman.
        readable = data.decode(errors="replace").partition("\ufffd")[0]
        line = len(_lines(readable))
        raise CastlistError(f"it mixes encodings: line {line:,} is not UTF-8. Retype that line, and save it as UTF-8.")
    return str(best)


def _best(data: bytes, encodings: Sequence[str]) -> charset_normalizer.CharsetMatch | None:
    """charset-normalizer's choice. Its samples of a book may hold nothing to tell the two Western encodings by."""
    matches = charset_normalizer.from_bytes(data, cp_isolation=list(encodings))
    best = matches.best()
    western = {match.encoding: match for match in matches if match.encoding in _WESTERN}
    if best is None or best.encoding not in western or len(western) == 1:
        return best
    words = b" ".join(islice((word for word in data.split() if not word.isascii()), _TELLING_WORDS))
    scored = charset_normalizer.from_bytes(
        words, steps=1, chunk_size=len(words), threshold=math.inf, cp_isolation=list(_WESTERN)
    )
    chaos = {match.encoding: match.chaos for match in scored}
    return western[min(_WESTERN, key=lambda encoding: chaos.get(encoding, math.inf))]


def read_text(data: bytes) -> Document:
    return parse_text(decode(data))


def parse_text(text: str) -> Document:
    return Document(tuple(map(Block, paragraphs_of_lines(_lines(text)))))


def _lines(text: str) -> list[str]:
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return [line.rstrip() for line in text.split("\n")]
