"""Time each interface and stage of castlist, and its peers, in one run. Prints a table with a column for each book."""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import psutil

HERE = Path(__file__).parent
CASTLIST = sys.executable, "-m", "castlist"
COMMAND = "`castlist analyze`"


def measure(*command, cores=None, **environment):
    """A whole process's seconds, and its peak megabytes as sampled fifty times a second."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, env=os.environ | environment)
    if cores:
        process.cpu_affinity(psutil.Process().cpu_affinity()[:cores])
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start, peak / 1e6


def ask(script, *arguments):
    return json.loads(subprocess.check_output([sys.executable, HERE / script, *arguments]))


def one_round(book, scratch, renard):
    out, analyze = scratch / "out", (*CASTLIST, "analyze", book, "--out")
    yield COMMAND, measure(*analyze, out)
    if renard:
        yield "Renard with spaCy", measure(renard, HERE / "peer_renard.py", book, "spaCy")
    yield "the first time after an install", measure(*analyze, scratch / "first", NUMBA_CACHE_DIR=str(scratch))
    if hasattr(psutil.Process, "cpu_affinity"):
        yield "on one core", measure(*analyze, scratch / "one", cores=1)
    (out / "corrections.txt").write_text(a_correction(out), encoding="utf-8")
    yield "again after a correction", measure(*analyze, out)
    for function, argument in (("analyze", book), ("load", out)):
        program = f"import sys, castlist; castlist.{function}(sys.argv[1])"
        yield f"Python: `{function}`", measure(sys.executable, "-c", program, argument)
    yield "`castlist report`", measure(*CASTLIST, "report", out, "--out", scratch / "report.html")
    clicks = ask("report.py", out / "report.html")
    yield "the report opens", (clicks.pop("opening"), (out / "report.html").stat().st_size / 1e6)
    yield "its slowest click", (max(clicks.values()), None)
    yield from ((name, (seconds, None)) for name, seconds in ask("stages.py", book, out).items())


def a_correction(results):
    """The most doubtful name is overruled; with none in doubt, the lead's rarest name is split off."""
    lines = (results / "review.txt").read_text(encoding="utf-8").splitlines()
    *_, rarest = json.loads((results / "analysis.json").read_bytes())["characters"][0]["aliases"]
    return next((line for line in lines if line and not line.startswith("#")), f"split: {rarest}")


def training(book, scratch):
    """The labels alternate, since only the time counts."""
    yield "`castlist candidates`", measure(*CASTLIST, "candidates", book, "--out", scratch / "blank.csv")
    with (scratch / "blank.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"label": ("yes", "no")[index % 2]} for index, row in enumerate(csv.DictReader(file))]
    with (scratch / "labels.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    options = "--labels", scratch / "labels.csv", "--epochs", 1, "--out", scratch / "models"
    yield "`castlist train` on those, one epoch", measure(*CASTLIST, "train", *options)


def measurements(book, options):
    is_compared = book == options.books[0]
    for _ in range(1 if book.is_dir() else options.runs):
        with tempfile.TemporaryDirectory() as scratch:
            yield from one_round(book, Path(scratch), is_compared and options.renard)
    if options.training:
        with tempfile.TemporaryDirectory() as scratch:
            yield from training(book, Path(scratch))
    if is_compared and options.renard and options.bert:
        yield "Renard with BERT", measure(options.renard, HERE / "peer_renard.py", book, "BERT")


def print_table(books, found):
    def median(name, book):
        return statistics.median(seconds for seconds, _ in found[name][book])

    def cell(name, book):
        if book not in found[name]:
            return ""
        sizes = [size for _, size in found[name][book] if size]
        return f"{median(name, book):.2f} s" + (f", {max(sizes):,.{int(max(sizes) < 30)}f} MB" if sizes else "")

    print(f"| | {' | '.join(book.stem for book in books)} |\n|---|{'---|' * len(books)}")
    for name in found:
        print(f"| {name} | {' | '.join(cell(name, book) for book in books)} |")
    for slow, fast in (
        ("Renard with spaCy", COMMAND),
        ("Renard with BERT", COMMAND),
        ("the same in gensim", "compass and slices alone"),
        (COMMAND, "again after a correction"),
        ("on one core", COMMAND),
    ):
        ratios = (f"{median(slow, book) / median(fast, book):.1f}" if book in found[slow] else "" for book in books)
        print(f"| ratio: {slow} / {fast} | {' | '.join(ratios)} |")
    ratios = (f"{median(COMMAND, book) / median(COMMAND, books[0]):.1f}" for book in books)
    print(f"| ratio: to the first book | {' | '.join(ratios)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="+", type=Path, help="Renard reads the first; a folder is a series, run once")
    parser.add_argument("--renard", metavar="PYTHON", help="a Python that has Renard and spaCy")
    parser.add_argument("--bert", action="store_true", help="also run Renard with BERT, once")
    parser.add_argument("--training", action="store_true", help="also train a relation on each book, once")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is shown")
    options, found = parser.parse_args(), defaultdict(dict)
    measure(sys.executable, "-c", "from castlist.signals.embeddings.trainer import load_kernel; load_kernel()")
    for book in options.books:
        for name, result in measurements(book, options):
            print(book.stem, name, result, file=sys.stderr)
            found[name].setdefault(book, []).append(result)
    print_table(options.books, found)


if __name__ == "__main__":
    main()
