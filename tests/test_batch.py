"""`castlist batch`, with real processes and a real Dask cluster on loopback."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pandas
import psutil
import pytest
from book_files import epub_members
from distributed import Client
from filelock import FileLock
from playwright.sync_api import expect
from reading import tagged
from support import LAMP, ORCHARD, run, snapshot

import castlist
from castlist.batch.job import Job, do
from castlist.corrections.model import Corrections
from castlist.views.tables import TABLES

BOOKS = ["a.txt", "b #1.txt", "c.txt", "d.txt", "été/a.txt"]
TITLE = "</script><b>=1+1</b>"


@pytest.fixture(scope="module")
def corpus(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "été").mkdir()
    text = sample.read_text(encoding="utf-8")
    for name, stop in zip(BOOKS, ("CHAPTER XIII", "CHAPTER V", "CHAPTER VI", "CHAPTER VII", "CHAPTER IV"), strict=True):
        heading = f"Title: {TITLE}\n\n" * (name == "c.txt")
        (folder / name).write_text(heading + text.partition(stop)[0], encoding="utf-8")
    (folder / "broken.epub").write_bytes(b"PK\x03\x04 and no more")
    return folder


@pytest.fixture(scope="module")
def finished(corpus, tmp_path_factory):
    out = tmp_path_factory.mktemp("finished")
    result = run("batch", corpus, "--out", out, "--workers", 2)
    assert result.exit_code == 0
    assert "analysed: 5, unchanged: 0, failed: 1" in result.stdout
    (warning,) = result.stderr.strip().splitlines()  # and no progress in a pipe
    assert warning.startswith("Passed over broken.epub")
    return out


@pytest.fixture
def start():
    """Starts Python with arguments, and leaves nothing running after the test."""
    with ExitStack() as stack:

        def start_it(*words):
            command = [sys.executable, "-m", *map(str, words)]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            return process

        yield start_it


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def table(out, name):
    return pandas.read_parquet(out / "tables" / f"{name}.parquet").drop(columns="seconds", errors="ignore")


def assert_same_tables(out, finished):
    for name in ("files", *TABLES):
        pandas.testing.assert_frame_equal(table(out, name), table(finished, name))


def records(out):
    return list(out.rglob(".batch-record.zip"))


def test_a_book_gets_the_results_that_it_gets_alone(finished, saved, analysis):
    assert (finished / "books/a.txt/analysis.json").read_bytes() == (saved / "analysis.json").read_bytes()
    for name in TABLES:
        own = table(finished, name).query("file == 'a.txt'").drop(columns="file").reset_index(drop=True)
        pandas.testing.assert_frame_equal(own.astype(analysis.table(name).dtypes), analysis.table(name))


def test_the_catalogue_has_every_file_and_why_one_failed(finished):
    files = table(finished, "files").set_index("file")
    assert list(files["chapters"][BOOKS]) == [12, 4, 5, 6, 3]
    assert "damaged" in files["error"].dropna().item()
    assert list(table(finished, "chapters")["file"].unique()) == BOOKS


def test_the_index_page_finds_a_book_and_leads_to_its_report(finished, visit):
    page = visit(finished / "index.html")
    expect(page.locator("tbody a")).to_have_text(["The Tide Mill"] * 2 + [TITLE] + ["The Tide Mill"] * 2)
    expect(page.locator("#failures")).to_contain_text("broken.epub")
    page.get_by_label("Search").fill("#1")
    page.locator("tbody a:visible").click()
    expect(page.locator("main")).to_contain_text("4 chapters")


def test_a_rerun_does_only_what_changed(corpus, finished, tmp_path):
    books = shutil.copytree(corpus, tmp_path / "corpus")
    out = shutil.copytree(finished, books / "results")
    assert "analysed: 0, unchanged: 5, failed: 1" in run("batch", books, "--out", out).stdout
    assert_same_tables(out, finished)
    (books / "a.txt").unlink()
    shutil.copy(books / "été/a.txt", books / "c.txt")
    (out / "books/d.txt/corrections.txt").write_text("rename: Kate -> Kitty\n")
    (out / "books/été/a.txt/report.html").unlink()
    assert "analysed: 3, unchanged: 1, failed: 1" in run("batch", books, "--out", out, "--workers", 1).stdout
    assert list(table(out, "files")["chapters"].dropna()) == [4, 3, 6, 3]
    assert list(table(out, "characters").query("name == 'Kitty'")["file"]) == ["d.txt"]
    assert castlist.load(out / "books/a.txt").characters


def test_a_killed_batch_leaves_no_worker_and_goes_on_where_it_stopped(corpus, finished, start, tmp_path):
    batch = start("castlist", "batch", corpus, "--out", tmp_path, "--workers", 1)
    until(lambda: len(records(tmp_path)) > 1)
    children = psutil.Process(batch.pid).children()
    batch.kill()
    batch.wait()
    assert children
    assert [each for each in psutil.wait_procs(children, 5)[1] if each.status() != psutil.STATUS_ZOMBIE] == []
    assert "analysed: 0" not in (said := run("batch", corpus, "--out", tmp_path, "--workers", 1).stdout)
    assert "unchanged: 0" not in said
    assert_same_tables(tmp_path, finished)


def test_a_killed_local_worker_costs_no_book(corpus, finished, start, tmp_path):
    batch = start("castlist", "batch", corpus, "--out", tmp_path, "--workers", 1)
    until(lambda: records(tmp_path))
    max(psutil.Process(batch.pid).children(), key=lambda child: child.memory_info().rss).kill()
    assert "analysed: 5, unchanged: 0, failed: 1" in batch.communicate(timeout=120)[0]
    assert_same_tables(tmp_path, finished)


def test_a_cluster_that_loses_a_worker_loses_and_doubles_nothing(corpus, finished, start, tmp_path):
    loopback, note = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"), tmp_path / "s"
    start("dask", "scheduler", *loopback, "--port", 0, "--scheduler-file", note)
    address = json.loads(until(lambda: note.exists() and note.read_text()))["address"]
    options = "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path
    doomed, _ = (start("dask", "worker", address, *loopback, *options, "--name", name) for name in ("doomed", "other"))
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        batch = start("castlist", "batch", corpus, "--out", tmp_path / "out", "--scheduler", address)
        until(lambda: any(client.processing(["doomed"]).values()))
        doomed.kill()
        assert "analysed: 5, unchanged: 0, failed: 1" in batch.communicate(timeout=120)[0]
        assert len(client.nthreads()) == 1
    assert_same_tables(tmp_path / "out", finished)


def test_a_worker_with_other_models_refuses_the_job(sample):
    assert "another castlist" in do(Job("a.txt", sample.read_bytes(), Corrections(), castlist.Settings(), None, "0.0"))


def test_nothing_of_the_users_is_overwritten(corpus, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    before = snapshot(tmp_path)
    assert "that no batch made" in run("batch", corpus, "--out", tmp_path).stderr
    assert "the corpus itself" in run("batch", tmp_path, "--out", tmp_path).stderr
    assert snapshot(tmp_path) == before


def test_two_batches_cannot_share_a_folder(corpus, tmp_path):
    with FileLock(tmp_path / ".lock"):
        assert "Another run" in run("batch", corpus, "--out", tmp_path).stderr


@pytest.mark.parametrize(("name", "cause"), [("", "holds no book"), ("missing", "No such file")])
def test_a_folder_without_books_is_refused(tmp_path, name, cause):
    result = run("batch", tmp_path / name, "--out", tmp_path / "out")
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_a_batch_in_which_every_book_fails_has_failed(tmp_path):
    (tmp_path / "empty.txt").touch()
    assert run("batch", tmp_path, "--out", tmp_path / "out").exit_code == 1
    assert "no text" in table(tmp_path / "out", "files")["error"].item()


@pytest.fixture
def small(tmp_path):
    """A batch of two books, both with corrections, and a function that runs it again."""
    books, out = tmp_path / "books", tmp_path / "out"
    for name, book, line in (("1.txt", LAMP, "rename: Edith -> Edie"), ("2.txt", ORCHARD, "rename: Martin -> Marty")):
        for path, content in ((books / name, book.read_text()), (out / "books" / name / "corrections.txt", line)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content)
    (out / "castlist-batch.json").write_text('{"format": 1}')

    def again():
        return run("batch", books, "--out", out, "--workers", 1)

    assert "analysed: 2" in again().stdout
    return books, out, again


def corrected_files(out):
    return dict(table(out, "characters").query("name in ('Edie', 'Marty')")[["name", "file"]].values)


def test_damaged_results_are_made_again_and_edited_tables_stay(small):
    _, out, again = small
    reports = list(out.glob("books/*/report.html"))
    whole = [report.read_bytes() for report in reports]
    reports[0].write_bytes(b"")
    reports[1].write_bytes(whole[1][:5000])
    assert "analysed: 2" in again().stdout
    assert [report.read_bytes() for report in reports] == whole
    (out / "books/1.txt/quotes.csv").write_text("my edit")
    result = again()
    assert "unchanged: 2" in result.stdout
    assert "not as castlist wrote them: quotes.csv" in result.stderr
    assert (out / "books/1.txt/quotes.csv").read_text() == "my edit"


def test_corrections_follow_a_book_that_is_moved_and_revised(small):
    books, out, again = small
    (books / "new").mkdir()
    (books / "new/wall.md").write_text(ORCHARD.read_text().replace("autumn", "fall"))
    (books / "2.txt").unlink()
    assert "under a new name" in again().stderr
    assert corrected_files(out) == {"Edie": "1.txt", "Marty": "new/wall.md"}
    (books / "1.txt").unlink()
    assert "1.txt has corrections, but no book" in again().stderr


def test_corrections_follow_books_that_swap_their_names(small):
    books, out, again = small
    (books / "1.txt").write_text(ORCHARD.read_text())
    (books / "2.txt").write_text(LAMP.read_text())
    assert "analysed: 2" in again().stdout
    assert corrected_files(out) == {"Edie": "2.txt", "Marty": "1.txt"}


def test_an_unpacked_epub_keeps_its_corrections_and_the_index_names_no_path(small):
    books, out, again = small
    for name, content in epub_members([tagged(LAMP.read_text().split("\n\n"))]).items():
        (books / "lamp.epub" / name).parent.mkdir(parents=True, exist_ok=True)
        (books / "lamp.epub" / name).write_text(content)
    (books / "1.txt").unlink()
    assert "under a new name" in again().stderr
    (out / "books/2.txt/corrections.txt").write_text("not an order # my secret")
    result = again()
    assert "unchanged: 1, failed: 1" in result.stdout
    assert "but no book" not in result.stderr
    assert corrected_files(out) == {"Edie": "lamp.epub"}
    page = (out / "index.html").read_text()
    assert "2.txt" in page
    assert [word for word in (out.parent.name, "secret") if word in page] == []
    assert "is one book" in run("batch", books / "lamp.epub", "--out", out).stderr
