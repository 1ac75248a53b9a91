"""The scorers, on made-up results and labels whose figures are known."""

import csv
import hashlib
import json
import re
import tomllib
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from castlist import CastlistError, Settings
from castlist.training.letters import Letters
from evaluation.calibration import Band, judge, reliability
from evaluation.cli import app
from evaluation.corpus import Corpus
from evaluation.editions import Edition, faults, gather_training_books, read_editions
from evaluation.files import LABELS, read_label_set, read_rows
from evaluation.matching import Matching
from evaluation.names import occurrences
from evaluation.runner import analyse_missing
from evaluation.tasks import SCORERS

BOOK = "novels/ferry.txt"
PDNC_BOOK = "gold/pdnc/ferry/ferry.txt"
LINES = ["Come in out of the rain", "Not before the boat is tied", "Then tie it quickly", "The rope has gone"]
TEXT = (
    "Ada rowed, Ben bailed, and Cora slept.\n" * 10
    + "".join(f'"{line}."\n' for line in LINES)
    + "Later she lit the lamp, and he shut the door.\nThe wedding came in spring, and the funeral in winter.\n"
)
SECOND_CHAPTER = TEXT.index("Later")


def key(words):
    return Letters(TEXT).key_at(TEXT.index(words))


def span(words, **fields):
    return {"start": TEXT.index(words), "end": TEXT.index(words) + len(words), **fields}


def relation(a, kind, b, category, confidence, tone):
    history = [{"type": kind, "confidence": confidence, "chapters": [1]}]
    return {
        "a": a,
        "type": kind,
        "b": b,
        "category": category,
        "confidence": confidence,
        "tone": tone,
        "history": history,
    }


def results():
    """Two of the four speakers are right, one is wrong, one is unknown; one pronoun of two is right."""
    names = [{"start": m.start(), "end": m.end(), "character": m[0].lower()} for m in re.finditer("Ada|Ben|Cora", TEXT)]
    return {
        "chapters": [{"start": 0, "end": SECOND_CHAPTER}, {"start": SECOND_CHAPTER, "end": len(TEXT)}],
        "characters": [
            {"id": "ada", "aliases": {"Ada": 10}, "gender": "female", "death": {"chapter": 0}},
            {"id": "ben", "aliases": {"Ben": 10}, "gender": "male", "death": {"chapter": 1}},
            {"id": "cora", "aliases": {"Cora": 10}, "gender": "unknown"},
            {"id": "spring", "aliases": {"Spring": 1}, "gender": "unknown"},
        ],
        "mentions": [
            *names,
            span("she lit", character="ada", confidence=0.8),
            span("he shut", character="cora", confidence=0.3),
        ],
        "quotes": [
            span(LINES[0], speaker="ada", addressee="ben", confidence=1.0),
            span(LINES[1], speaker="ben", addressee="cora", confidence=0.55),
            span(LINES[2], speaker="cora", addressee=None, confidence=0.96),
            span(LINES[3], speaker=None, confidence=None),
            span("the lamp", speaker=None),
        ],
        "relations": [
            relation("ben", "parent", "ada", "family", 0.6, -0.5),
            relation("ben", "spouse", "cora", "family", 0.9, 0.5),
        ],
        "interactions": [{"a": "ada", "b": "ben", "chapter": 0, "strength": 2.0}],
        "tones": [{"a": "ben", "b": "cora", "chapter": 1, "tone": 0.4}],
    }


PEOPLE = f"""book = "{BOOK}"
ties = [["Ada", "parent", "Ben"], ["Cora", "spouse", "Ben"], ["Ada", "in_law", "Cora"]]
[people]
Ada = {{ gender = "female", dies = "yes", names = ["Ada"] }}
Ben = {{ gender = "male", dies = "no", names = ["Ben"] }}
Cora = {{ gender = "female", dies = "unclear", names = ["Cora"] }}
"""
PLACES = f"""[speakers]
{key(LINES[0])} = "Ada"
{key(LINES[1])} = "Ben"
{key(LINES[2])} = "Ada"
{key(LINES[3])} = "Ben"
[pronouns]
{key("she lit")} = "Ada"
{key("he shut")} = "Ben"
[moments]
{key("funeral")} = ["death", "Ada"]
{key("wedding")} = ["wedding", "Ben", "Cora"]
{key("spring")} = ["warm", "Ben", "Cora"]
{key("rope")} = ["hostile", "Cora", "Ben"]
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def write_table(path, *rows):
    with write(path, "").open("w", newline="") as file:
        csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(rows)


def write_results(corpus, tables):
    for book in (BOOK, PDNC_BOOK):
        write(corpus.results / book / "text.txt", TEXT)
        write(corpus.results / book / "analysis.json", json.dumps(tables))


def write_pdnc(corpus, times=1):
    """Its edition is spaced otherwise than the results' text."""
    text = TEXT.replace("\n", "\n\n  ")
    folder = write(corpus.data / PDNC_BOOK, text).parent
    people = [("Ada", "{'Ada'}"), ("Ben", "{'Ben'}"), ("Cora", "{'Cora'}"), ("Later", "{'Later'}")]
    write_table(folder / "character_info.csv", ("Main Name", "Aliases"), *people)
    turns = zip(LINES, [("Ada", ["Cora", "Ben"]), ("Ben", ["Ada"])] * 2, strict=True)
    quotes = [([[text.index(line), text.index(line) + len(line)]], *who) for line, who in turns]
    write_table(folder / "quotation_info.csv", ("quoteByteSpans", "speaker", "addressees"), *quotes * times)
    write_table(corpus.labels / "pdnc_fixes.tsv", ("book", "alias", "same_as"), ("ferry", "later", ""))


@pytest.fixture
def corpus(tmp_path):
    corpus = Corpus(tmp_path / "data", tmp_path / "results", tmp_path / "labels")
    write_results(corpus, results())
    write_pdnc(corpus)
    write(corpus.labels / "dev/ferry.toml", PEOPLE + PLACES)
    return corpus


def figures(task, corpus):
    return SCORERS[task].score(corpus).rounded()


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@given(st.text(st.sampled_from("aZz@[`{ é“\n\U0001f600\ud800"), max_size=60), st.integers(0, 60))
def test_letters_are_those_from_a_to_z(text, offset):
    letters = Letters(text)
    assert letters.offsets.tolist() == [match.start() for match in re.finditer("[A-Za-z]", text)]
    assert letters.key_at(offset) == re.sub("[^A-Za-z]", "", text[offset:])[:40]


def test_a_key_finds_its_place_in_another_edition():
    other = Letters("Préface.\n\n" + TEXT.replace('"', "“_"))
    assert other.key_at(other.offset_of(key("Then tie"))) == key("Then tie")
    assert Letters("é, no").offset_of("no") == 3
    assert [other.offset_of("Nowhere"), other.offset_of(""), Letters("").offset_of("a")] == [None] * 3


def test_a_name_inside_a_longer_one_is_not_a_place():
    text = "Marsh met Mrs. Marsh, Ada Marsh and Marsh Lane. He saw Ada. Marsh left."
    found = list(occurrences(text, {"Ben": ["Marsh"], "Ada": ["Ada"]}))
    assert found == [("Ben", 4), ("Ada", text.index("Ada.") + 2), ("Ben", text.index("h left"))]


@pytest.mark.parametrize(
    ("places", "entry", "is_clean"),
    [
        ({("Ada", "a"): 17, ("Ada", None): 3}, "a", True),
        ({("Ada", "a"): 16, ("Ada", "b"): 4}, "a", False),
        ({("Ada", "a"): 16, ("Ben", "a"): 4}, "a", False),
        ({("Ada", "a"): 4, ("Ben", "a"): 16}, None, False),
        ({("Ada", None): 20}, None, False),
        ({}, None, False),
    ],
)
def test_a_person_is_matched_to_an_entry(places, entry, is_clean):
    matching = Matching(Counter(places).elements())
    assert (matching.entry("Ada"), matching.is_clean("Ada")) == (entry, is_clean)


def test_chapters_are_counted_within_the_tolerance_and_a_failed_book_is_wrong(corpus):
    rows = [(BOOK, 2, 0), (BOOK, 3, 1), (BOOK, 3, 0), ("novels/lost.txt", 1, 1)]
    write_table(corpus.labels / "chapters.tsv", ("file", "chapters", "tolerance"), *rows)
    assert figures("chapters", corpus) == {"chapters_right": 0.5, "chapters_n": 4}


def test_cast(corpus):
    assert figures("cast", corpus) == {"cast_clean": 1, "cast_n": 3, "leads_known": 0.75}


def test_speakers_and_addressees(corpus):
    assert figures("speakers", corpus) == {
        "speaker_accuracy": 0.5,
        "speaker_n": 4,
        "quote_precision": 0.8,
        "addressee_precision": 0.5,
        "addressee_share": 0.5,
        "addressee_n": 4,
        "sure_speakers_precision": 0.5,
        "sure_speakers_share": 0.5,
    }


def test_interaction_is_ranked_for_the_pairs_who_talk_enough(corpus):
    write_pdnc(corpus, times=8)
    assert figures("interaction", corpus) == {"interaction_rho": 1, "interaction_n": 1}


def test_family(corpus):
    people = [("ferry", "Ada", "female"), ("ferry", "Ben", "male"), ("ferry", "Cora", "female")]
    write_table(corpus.labels / "people.tsv", ("book", "name", "gender"), *people)
    ties = [("ferry", *tie) for tie in tomllib.loads(PEOPLE)["ties"]]
    write_table(corpus.labels / "family.tsv", ("book", "a", "type", "b"), *ties)
    assert figures("family", corpus) == {
        "family_precision": 1,
        "family_recall": 0.667,
        "family_f1": 0.8,
        "kinship_f1": 0.4,
        "family_n": 3,
        "gender_accuracy": 0.667,
    }


def test_massey(corpus):
    names = [("ferry", "The Ferry", name[0], name) for name in ("Ada", "Ben", "Cora")]
    write_table(corpus.labels / "massey_names.tsv", ("book", "title", "label_name", "text_name"), *names)
    write_table(
        corpus.data / "gold/massey.tsv",
        ("title", "character_1", "character_2", "coarse_category", "fine_category", "change", "affinity"),
        ("The Ferry", "B", "C", "social", "lovers", "no", "positive"),
        ("The Ferry", "A", "B", "familial", "parent", "no", "positive"),
        ("The Ferry", "A", "C", "social", "rivals", "no", "negative"),
        ("The Ferry", "A", "Nobody", "social", "rivals", "no", "negative"),
    )
    assert figures("massey", corpus) == {"category_accuracy": 0.667, "tone_auc": 0.5, "massey_n": 3}


def test_people_place_by_place(corpus):
    expected = {
        "people_clean": 1,
        "leads_clean": 1,
        "speakers": 0.5,
        "speakers_precision": 0.667,
        "sure_speakers_precision": 0.5,
        "sure_speakers_share": 0.5,
        "pronouns": 0.5,
        "sure_pronouns_precision": 1,
        "sure_pronouns_share": 0.5,
        "kin_precision": 0.5,
        "kin_recall": 0.333,
        "kin_f1": 0.4,
        "sure_kin_precision": 1,
        "couple_f1": 1,
        "death_precision": 0.5,
        "death_recall": 1,
        "death_dated": 1,
        "wedding_dated": 1,
        "arcs": 1,
    }
    found = figures("dev", corpus)
    assert {name: found[name] for name in expected} == expected


def test_results_without_confidence_get_no_figures_on_it(corpus):
    tables = results()
    for row in tables["quotes"] + tables["mentions"]:
        row.pop("confidence", None)
    write_results(corpus, tables)
    for task in ("dev", "speakers"):
        card = SCORERS[task].score(corpus)
        assert card.bands == {}
        assert not {"sure_speakers_share", "sure_pronouns_share"} & set(card.figures)


def test_answers_are_sorted_into_bands_of_confidence():
    answers = [judge("a", "a", 1.0), judge("b", "a", 0.96), judge("a", "a", 0.8), judge(None, None, 0.1)]
    assert reliability(answers) == [Band(0.8, 0.9, 1, 0.8, 1), Band(0.95, 1, 2, 0.98, 0.5)]


def test_zipped_labels_give_the_same_figures_and_no_misses(corpus):
    with zipfile.ZipFile(corpus.labels / "check.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ferry.toml", PEOPLE + PLACES)
    dev, check = (SCORERS[task].score(corpus) for task in ("dev", "check"))
    assert (check.figures, check.misses) == (dev.figures, [])
    assert f"ferry: speakers: {key(LINES[2])}: cora, not Ada" in dev.misses


def test_the_misses_of_the_check_books_are_refused(corpus):
    done = run("score", corpus.results, "dev", "check", "-v", "--data", corpus.data)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "figures only" in done.stderr


def test_the_command_prints_misses_and_bands_and_ends_with_json(corpus):
    *lines, last = run("score", corpus.results, "speakers", "-v", "--data", corpus.data).stdout.splitlines()
    assert json.loads(last)["speakers"]["speaker_accuracy"] == 0.5
    assert lines[0] == f"speakers: ferry: {key(LINES[2])}: cora, not Ada"
    assert lines[-1].split() == ["speakers:", "0.95-1.00", "2", "0.980", "0.500"]


def test_missing_public_labels_are_named(tmp_path):
    for task, missing in (("cast", "no novels of PDNC"), ("massey", "massey.tsv is missing")):
        done = run("score", tmp_path / "results", task, "--data", tmp_path)
        assert done.exit_code == 1
        assert missing in done.stderr


def test_only_books_without_results_are_analysed_and_a_failure_stops_no_other(corpus, sample):
    write(corpus.data / "mill.txt", sample.read_text(encoding="utf-8")[:6000])
    write(corpus.data / "empty.txt", "")
    books = [BOOK, "mill.txt", "empty.txt", "lost.txt"]
    lines = analyse_missing(corpus, books, Settings(method="wording"), None)
    outcomes = dict(line.split(": ")[:2] for line in lines)
    assert outcomes == {"lost.txt": "failed", "mill.txt": "analysed", "empty.txt": "failed"}
    assert corpus.result("mill.txt").tables["settings"]["method"] == "wording"


def edition(path, use, content):
    return Edition(path, use, hashlib.sha256(content.encode()).hexdigest(), "made up", "none")


def test_missing_and_different_editions_are_named(tmp_path):
    write(tmp_path / "set/a.txt", "one")
    write(tmp_path / "b.txt", "two")
    good = edition("set/a.txt", "train", "one")
    folder = edition("set", "litbank", f"{good.sha256}  a.txt\n")
    editions = [good, folder, edition("b.txt", "dev", "three"), edition("c.txt", "dev", "")]
    assert list(faults(editions, tmp_path)) == ["different: b.txt", "missing: c.txt"]
    assert run("editions", "--data", tmp_path).exit_code == 1


@pytest.mark.parametrize("copy", [False, True])
def test_only_training_books_are_gathered(tmp_path, copy):
    editions = [edition(f"novels/{use}.txt", use, use) for use in ("train", "dev", "check")]
    for each in editions:
        write(tmp_path / each.path, each.use)
    assert gather_training_books(editions, tmp_path, tmp_path / "out", copy=copy) == 1
    assert [(path.read_text(), path.is_symlink()) for path in (tmp_path / "out").iterdir()] == [("train", not copy)]
    with pytest.raises(CastlistError, match="not an empty folder"):
        gather_training_books(editions, tmp_path, tmp_path / "out")
    write(tmp_path / "novels/train.txt", "another book")
    with pytest.raises(CastlistError, match="different: novels/train"):
        gather_training_books(editions, tmp_path, tmp_path / "other")


def test_labelled_books_are_listed_and_no_held_out_book_is_for_training():
    uses = {each.path: each.use for each in read_editions()}
    assert {uses[labels["book"]] for labels in read_label_set(LABELS / "dev")} == {"dev"}
    assert {row["file"] for row in read_rows(LABELS / "chapters.tsv")} <= set(uses)
    training = [Path(path).stem for path, use in uses.items() if use == "train"]
    held_out = {Path(path).stem for path, use in uses.items() if use in ("dev", "pdnc", "check")}
    assert len(set(training)) == len(training)
    assert not held_out.intersection(training)


@pytest.fixture
def book(tmp_path):
    return write(tmp_path / "ferry.txt", TEXT)


def test_the_aids_show_names_matches_and_places(book):
    assert run("label", "names", book).stdout == "Ada 10; Ben 10; Cora 10; The 2\n"
    assert f"he ⟦{TEXT.index('rope')}⟧rop\n" in run("label", "grep", book, "rope", 1, 3).stdout
    sheet = run("label", "sheet", book).stdout
    assert f'"⟦Q{TEXT.index("Then")}⟧Then tie' in sheet
    assert f"⟦P{TEXT.index('she lit')}⟧she lit" in sheet


def test_a_draft_gets_keys_for_offsets(book, tmp_path):
    draft = write(tmp_path / "draft.toml", f'{PEOPLE}[pronouns]\n{TEXT.index("she lit")} = "Ada"\n')
    assert run("label", "finish", book, draft).stdout == f'{PEOPLE}[pronouns]\n{key("she lit")} = "Ada"\n'


@pytest.mark.parametrize(
    ("draft", "fault"),
    [
        (PEOPLE + "[", "not TOML"),
        (PEOPLE.replace('dies = "no", ', ""), "Ben lacks dies"),
        (PEOPLE.replace('["Ben"]', '["Ada"]'), "two people have the name Ada"),
        (PEOPLE.replace('["Ben"]', '["Benny"]'), "Ben is named only 0 times"),
        (PEOPLE.replace("parent", "mother"), "bad tie"),
        (PEOPLE + '[speakers]\n400 = "Dan"', "Dan is not listed"),
        (PEOPLE + '[speakers]\n0 = "Ada"', "occur twice"),
        (PEOPLE + '[speakers]\n9999 = "Ada"', "not in the book"),
        (PEOPLE + '[moments]\n400 = ["wedding", "Ada"]', "bad moment"),
    ],
    ids=lambda value: value[:25],
)
def test_a_faulty_draft_is_refused(book, tmp_path, draft, fault):
    done = run("label", "finish", book, write(tmp_path / "draft.toml", draft))
    assert (done.exit_code, done.stdout) == (1, "")
    assert fault in done.stderr
