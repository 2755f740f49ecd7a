"""Reference data that lives beside the checkout, not in it."""

import os
from pathlib import Path

from tests.support.needs import unavailable

FOLDER = Path(os.environ.get("GUANDAN_TEST_DATA", Path(__file__).parents[3] / "shared" / "data"))


def shared_file(name):
    path = FOLDER / name
    if not path.exists():
        unavailable(f"reference data {path} is absent: set GUANDAN_TEST_DATA to its folder")
    return path
