"""One spelling for the characters that editions print in several ways."""

import re
import unicodedata

LETTER = r"[^\W\d_]"

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b-\u200d\u2060\ufeff\ufffe\uffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_DASH = re.compile("--+|\u2015| – ")
_EMPHASIS = re.compile(r"_(?<!__)(?!_)")
_STARRED = re.compile(r"\*(?<![\w*].)(\*{0,2})(?=[^\s*])([^*]{1,1000})(?<=\S)\*\1(?![\w*])")
_ELLIPSIS = re.compile(r"…|\. \. \.")
_TIGHT_LINE_END = re.compile(r"\n(?:(?<=\S[—-]\n)(?=\w)|(?=—\w))")
_STRAIGHT = {"‘’`\u201a\u02bc": "'", "“”„«»": '"', "\u2010\u2011": "-"}


def tidy(passage: str) -> str:
    """The passage in composed form, without emphasis marks or invisible characters."""
    passage = _INVISIBLE.sub("", passage)
    passage = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), passage)
    passage = _STARRED.sub(r"\2", _EMPHASIS.sub("", passage))
    passage = _ELLIPSIS.sub("...", _DASH.sub("—", passage))
    return unicodedata.normalize("NFC", passage)


def unwrap(passage: str) -> str:
    """The passage on one line. A line that ends in a dash or a hyphen runs on without a space."""
    lines = "\n".join(" ".join(line.split()) for line in passage.strip().split("\n"))
    return _TIGHT_LINE_END.sub("", lines).replace("\n", " ")


def straighten(text: str) -> str:
    """The text with straight quotation marks and plain hyphens, character for character."""
    for marks, plain in _STRAIGHT.items():
        for mark in marks:
            text = text.replace(mark, plain)
    return text
