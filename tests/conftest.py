import os
from pathlib import Path

import pytest
from hypothesis import settings

import castlist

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
def data():
    folder = Path(os.environ.get("CASTLIST_DATA", ROOT.parent / "shared" / "data"))
    if not (folder / "novels").is_dir():
        pytest.skip("no real books: set CASTLIST_DATA to the data folder")
    return folder
