"""Helpers that several test files share."""

import json
from pathlib import Path

from lxml import html
from typer.testing import CliRunner

from castlist.cli.main import app
from castlist.corrections.parsing import parse_corrections
from castlist.ingest.loader import book_from_text
from castlist.models.classifier import OnnxClassifier
from castlist.models.library import Models
from castlist.models.tasks import Task
from castlist.people.cast import find_cast
from castlist.people.detection.name_model import LABELS
from castlist.people.reader.model import Reader
from castlist.people.speech import find_speech

PROSE = "The tide came in over the flats, and nobody on the quay thought it worth a remark."
LAMP, ORCHARD = (Path(__file__).parent / "format_1/corpus" / name for name in ("lamp.txt", "orchard.txt"))  # very short


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def name_model():
    return Models().load(Task.NAMES, OnnxClassifier, LABELS)


def book_of(text):
    return book_from_text(text)


def prose(sentences=20):
    return " ".join([PROSE] * sentences)


def owner(result, alias):
    """The character who is most often called by the alias, or None."""
    bearers = [character for character in result.characters if alias in character.aliases]
    return max(bearers, key=lambda character: character.aliases[alias], default=None)


def snapshot(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def story_in(report):
    """The data that the report's scripts read."""
    return json.loads(html.fromstring(report.read_bytes()).get_element_by_id("story").text)


def voices(*paragraphs, corrections="", **options):
    """The book, its cast and its quotes, without the slower stages."""
    book, corrected = book_of("\n\n".join(paragraphs)), parse_corrections(corrections, "corrections.txt")
    named = find_cast(book, name_model(), corrected, **options)
    return book, *find_speech(book, named, Models().load(Task.READER, Reader), corrected)


def words_for(book, cast, alias, kind):
    who = owner(cast, alias).id
    return [book.text[m.start : m.end] for m in cast.mentions if (m.character, m.kind) == (who, kind)]
