"""Read a corrections file. Mistakes of form are caught here, before the slow work."""

import re
from pathlib import Path

from castlist.corrections.model import Correction, Corrections
from castlist.ingest.formats.text import decode_file
from castlist.ingest.typography import straighten, tidy

FORMS = {
    "merge": "merge: NAME -> NAME",
    "split": "split: NAME",
    "rename": "rename: NAME -> NEW NAME",
    "add": "add: NAME",
    "ignore": "ignore: NAME",
    "gender": "gender: NAME -> female, male or unknown",
    "relation": "relation: NAME -> mother of NAME",
    "narrator": 'narrator: NAME, or narrator: "the words from which on" -> NAME',
    "mention": 'mention: "a passage with the [words] in brackets" -> NAME',
    "speaker": 'speaker: "words of the speech" -> NAME',
}
_GENDERS = ("female", "male", "unknown")
_LINE = re.compile(r"(?P<action>\w+)\s*:?\s*(?P<subject>.*?)(?:\s*(?:[-–—=]+>|→)\s*(?P<value>.*))?")
_COMMENT = re.compile(r"""(?:^|\s)#(?![^"]*"\s*[-–—=→]).*""")


def read_corrections(path: Path) -> Corrections:
    return parse_corrections(decode_file(path), str(path))


def parse_corrections(source: str, name: str) -> Corrections:
    lines = [
        _parse(text, name, number)
        for number, line in enumerate(source.splitlines(), 1)
        if not line.lstrip().startswith("#") and (text := " ".join(_COMMENT.sub("", straighten(line)).split()))
    ]
    return Corrections(tuple(lines), source)


def _parse(text: str, name: str, number: int) -> Correction:
    match = _LINE.fullmatch(text)
    action, subject, value = (tidy(part) for part in match.groups("")) if match else (text, "", "")
    line = Correction(f"{name}, line {number}", action.lower(), subject.strip('"'), value.strip('"'), number)
    if line.action not in FORMS:
        raise line.mistake(f"a line starts with one of {', '.join(FORMS)}.", action, FORMS)
    needs_value = line.action not in ("split", "add", "ignore")
    is_well_formed = line.subject and (line.action == "narrator" or bool(line.value) == needs_value)
    if not is_well_formed or (line.action == "mention" and not re.fullmatch(r"[^][]*\[[^][]+\][^][]*", subject)):
        raise line.mistake(f"write it as {FORMS[line.action]}.")
    if line.action == "gender" and line.value.lower() not in _GENDERS:
        raise line.mistake("a gender is female, male or unknown.", line.value, _GENDERS)
    return line
