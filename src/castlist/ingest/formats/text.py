"""Plain text."""

import re
from collections.abc import Iterable
from pathlib import Path

import charset_normalizer
from charset_normalizer.utils import any_specified_encoding

from castlist.errors import CastlistError
from castlist.ingest.document import Block, Document
from castlist.ingest.garbling import is_garbled
from castlist.ingest.wrapping import paragraphs_of_lines

_USUAL_ENCODINGS = ("utf_8", "cp1252", "utf_16")
_RARE_ENCODINGS = ("mac_roman", "utf_16_le", "utf_16_be", "utf_32")  # A few lines are too little to tell these by.
_LINE_END = re.compile("\r{0,2}\n|[\r\v\f\u2028\u2029]")


def decode_file(path: Path) -> str:
    """A file that the user wrote, in whichever encoding."""
    try:
        return _decode(path.read_bytes(), _USUAL_ENCODINGS)
    except OSError as error:
        raise CastlistError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def decode(data: bytes) -> str:
    """A book's text, in the encoding that it declares or in one that English books are saved in."""
    return _decode(data, filter(None, (any_specified_encoding(data), *_USUAL_ENCODINGS, *_RARE_ENCODINGS)))


def _decode(data: bytes, encodings: Iterable[str]) -> str:
    best = charset_normalizer.from_bytes(data, cp_isolation=list(encodings)).best()
    if best is None or "\0" in str(best):
        raise CastlistError("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text.")
    if best.encoding == "mac_roman" and is_garbled(str(best)):  # Any bytes decode as Mac Roman.
        readable = data.decode(errors="replace").partition("\ufffd")[0]
        line = len(_LINE_END.split(readable))
        raise CastlistError(f"it mixes encodings: line {line:,} is not UTF-8. Retype that line, and save it as UTF-8.")
    return str(best)


def read_text(data: bytes) -> Document:
    return parse_text(decode(data))


def parse_text(text: str) -> Document:
    lines = [line.rstrip() for line in _LINE_END.split(text)]
    return Document(tuple(map(Block, paragraphs_of_lines(lines))))
