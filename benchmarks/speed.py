"""Time whole processes of castlist, and of Renard if asked, in turns on the same books. Needs Unix."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024  # of ru_maxrss


def measure(command):
    """Seconds, and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_maxrss * BYTES_A_UNIT / 1e6


def compare(book, renard, runs, out):
    commands = {
        "command": [sys.executable, "-m", "castlist", "analyze", book, "--out", out],
        "Python": [sys.executable, "-c", "import sys, castlist; castlist.analyze(sys.argv[1])", book],
    }
    if renard:
        commands["Renard"] = [renard, Path(__file__).with_name("renard_spacy.py"), book]
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(runs)]
    seconds = {name: statistics.median(row[name][0] for row in rounds) for name in commands}
    for name in commands:
        ratio = f"{seconds[name] / seconds['command']:.2f} x the command's time"
        print(f"{book.stem}\t{name}\t{seconds[name]:.1f} s\t{max(r[name][1] for r in rounds):.0f} MB\t{ratio}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("--renard", metavar="PYTHON", help="a Python that has Renard and spaCy")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is shown")
    options = parser.parse_args()
    for book in options.books:
        with tempfile.TemporaryDirectory() as out:
            compare(book, options.renard, options.runs, out)


if __name__ == "__main__":
    main()
