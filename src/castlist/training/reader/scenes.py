"""Scenes that were written for training, with their labels in braces. labels/README.md has the form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from castlist.doc.book import Book, Chapter
from castlist.doc.spans import Spans
from castlist.ingest.segmentation import segment
from castlist.training.reader.labels import NARRATOR, Label, Narrators, Stretch, parse_label, unreadable

_PERSON = re.compile(r"([A-Z]) [fmnu] = (.+)")
_BRACES = re.compile(r"\{([^{}]*)\}")
_HEADING = re.compile(r"# (.*?) ?\{([A-Z-])\}")


@dataclass(frozen=True)
class Scene:
    book: Book
    stretch: Stretch
    narrators: Narrators


def read_scenes(path: Path) -> Iterator[Scene]:
    try:
        for number, written in enumerate(re.split(r"(?m)^=== *$", path.read_text(encoding="utf-8-sig"))[1:], 1):
            yield _scene(f"scene {number} of {path.name}", *re.split(r"\n\s*\n", written.strip()))
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error


def _scene(title: str, header: str, *blocks: str) -> Scene:
    people = {key: [name.strip() for name in names.split("|")] for key, names in _PERSON.findall(header)}
    text, paragraphs, labels = "", [], list[tuple[int, Label]]()
    chapters = {0: (title, next((names for names in people.values() if NARRATOR in names), []))}
    for block in blocks:
        start = len(text)
        if heading := _HEADING.fullmatch(block):
            chapters[start] = heading[1], people.get(heading[2], [])
            text += heading[1]
        else:
            plain, own = _without_labels(" ".join(block.split()))
            labels += [(start + offset, label) for offset, label in own]
            text += plain
            paragraphs.append((start, len(text)))
        text += "\n\n"
    spans = [Chapter(start, end - 2, chapters[start][0]) for start, end in pairwise([*chapters, len(text)])]
    book = segment(title, None, text, spans, Spans.of(paragraphs))
    narrators = [(start, names) for start, (_, names) in chapters.items()]
    return Scene(book, Stretch(0, len(text), people, labels), narrators)


def _without_labels(paragraph: str) -> tuple[str, list[tuple[int, Label]]]:
    """A quotation's label stands before it, and a word's after it."""
    plain, *rest = _BRACES.split(paragraph)
    labels = []
    for written, following in zip(rest[::2], rest[1::2], strict=True):
        label = parse_label(written)
        word_start = len(re.sub(r"[^\W\d_]+$", "", plain))
        labels.append((len(plain) + following.startswith('"') if label.is_quotation else word_start, label))
        plain += following
    return plain, labels
