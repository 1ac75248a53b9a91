import os
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

import castlist
from castlist.ingest.loader import read_book

ROOT = Path(__file__).parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sample():
    return ROOT / "examples" / "the_tide_mill.txt"


@pytest.fixture(scope="session")
def analysis(sample):
    return castlist.analyze(sample)


@pytest.fixture(scope="session")
def saved(analysis, tmp_path_factory):
    """The sample's results folder, which no test changes."""
    folder = tmp_path_factory.mktemp("saved")
    castlist.save(analysis, folder)
    return folder


@pytest.fixture
def read(tmp_path):
    """Reads the book in a file of this name and content."""

    def read_it(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_book(tmp_path / name)

    return read_it


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if the page logs an error or asks for anything but a local page."""
    page, trouble = browser.new_page(), []
    page.set_default_timeout(10_000)
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error.message))
    page.on("request", lambda request: re.fullmatch(r"file:.*\.html", request.url) or trouble.append(request.url))

    def open_it(path, address=""):
        page.goto(f"{path.as_uri()}#{address}")
        return page

    yield open_it
    page.close()
    assert trouble == []


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("CASTLIST_DATA", ROOT.parent / "shared" / "data"))
    if not (folder / "novels").is_dir():
        pytest.skip("no real books: set CASTLIST_DATA to the data folder")
    return folder


@pytest.fixture(scope="session")
def checkpoint(sample, tmp_path_factory):
    """A tiny untrained encoder."""
    torch = pytest.importorskip("torch", reason="the train extra is not installed")
    transformers = pytest.importorskip("transformers", reason="the train extra is not installed")
    folder = tmp_path_factory.mktemp("tiny")
    words = sorted(set(re.findall(r"\w+|\S", sample.read_text(encoding="utf-8").lower() + "«»")))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    transformers.BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        id2label={0: "O", 1: "B-PER"},
    )
    torch.manual_seed(0)
    transformers.BertForTokenClassification(config).save_pretrained(folder)
    return folder
