"""All that the reader learns from: the novels, their labelled stretches and narrators, and the written scenes."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from castlist.doc.book import Book
from castlist.doc.people import Cast
from castlist.english.names import TITLES
from castlist.english.pronouns import FORMS
from castlist.english.verbs import present_tense
from castlist.english.words import word_set
from castlist.people.reader.vocabulary import Vocabulary
from castlist.training.letters import Letters
from castlist.training.litbank import Excerpt
from castlist.training.reader.labels import Narrators, place_narrators, read_stretches, read_toml
from castlist.training.reader.litbank_stretches import litbank_stretch
from castlist.training.reader.samples import Sample, Source, labelled_sample
from castlist.training.reader.scenes import Scene, read_scenes

_COMMON_WORDS = 6000
_FEWEST_USES = 3  # books or scenes, for a rarer word that is wanted
_WORD_LISTS = ("person_nouns", "kin_nouns", "determiners", "speech_verbs", "writing_words", "function_words")


@dataclass(frozen=True, eq=False)
class Material:
    vocabulary: Vocabulary
    novels: list[Source] = field(default_factory=list)
    stretches: list[Sample] = field(default_factory=list)
    excerpts: list[Sample] = field(default_factory=list)  # LitBank's
    scenes: list[Sample] = field(default_factory=list)
    narrated: list[tuple[Source, Narrators]] = field(default_factory=list)
    narrated_scenes: list[tuple[Source, Narrators]] = field(default_factory=list)

    @property
    def labelled(self) -> list[Sample]:
        return [*self.stretches, *self.excerpts, *self.scenes]


@dataclass(frozen=True)
class LabelFolder:
    stretches: Mapping[str, Any] = field(default_factory=dict)  # by book
    narrators: Mapping[str, Any] = field(default_factory=dict)
    scenes: Sequence[Scene] = ()


def read_label_folder(folder: Path) -> LabelFolder:
    return LabelFolder(
        {path.stem: read_toml(path) for path in sorted(folder.glob("stretches/*.toml"))},
        read_toml(folder / "narrators.toml"),
        [scene for path in sorted(folder.glob("scenes/*.txt")) for scene in read_scenes(path)],
    )


def gather(
    books: Mapping[str, Book], find_cast: Callable[[Book], Cast], labels: LabelFolder, litbank: Mapping[str, Excerpt]
) -> Material:
    material = Material(choose_vocabulary(list(books.values()), labels.scenes))
    vocabulary = material.vocabulary
    for key, book in books.items():
        source, letters = Source.of(key, book, find_cast(book), vocabulary), Letters(book.plain)
        material.novels.append(source)
        stretches = read_stretches(key, labels.stretches.get(key, {}), letters)
        material.stretches.extend(filter(None, (labelled_sample(source, each, vocabulary) for each in stretches)))
        if key in litbank and (stretch := litbank_stretch(litbank[key], book)):
            material.excerpts.extend(filter(None, [labelled_sample(source, stretch, vocabulary)]))
        if narrators := place_narrators(labels.narrators.get(key, ()), letters):
            material.narrated.append((source, narrators))
    for scene in labels.scenes:
        source = Source.of(scene.book.title, scene.book, find_cast(scene.book), vocabulary)
        material.scenes.extend(filter(None, [labelled_sample(source, scene.stretch, vocabulary)]))
        material.narrated_scenes.append((source, scene.narrators))
    return material


def choose_vocabulary(books: Sequence[Book], scenes: Sequence[Scene]) -> Vocabulary:
    """The words that most books use, with their present tenses, and the words of today's scenes."""
    in_books = Counter(form for book in books for form in book.tokens.forms)
    in_scenes = Counter(form for scene in scenes for form in scene.book.tokens.forms)
    common = [word for word, _ in in_books.most_common(_COMMON_WORDS)]
    present = [form for word in common for form in present_tense(word) if in_books[form] >= _FEWEST_USES]
    modern = [word for word, uses in in_scenes.items() if uses >= _FEWEST_USES]
    return Vocabulary(sorted({*common, *present, *modern, *_listed_words()}))


def _listed_words() -> Iterator[str]:
    yield from (word for name in _WORD_LISTS for word in word_set(name) if word.isalpha())
    yield from (form for forms in FORMS.values() for form in forms)
    yield from (title.standard for title in TITLES.values())
