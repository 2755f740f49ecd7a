import argparse
import os
import tempfile
from pathlib import Path

import django

parser = argparse.ArgumentParser(description="Stores a club's data as this checkout writes it.")
parser.add_argument("name", help="of the new folder in tests/releases")
parser.add_argument("--streams", action="store_true", help="also store every kind of event")
options = parser.parse_args()
folder = Path(__file__).parent.parent / "releases" / options.name
if folder.exists():
    parser.error(f"{folder} exists, and a release's data is never written again.")

with tempfile.TemporaryDirectory() as scratch:
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", GUANDAN_DATA_DIR=f"{scratch}/data")
    os.environ.update(DATABASE_URL="", REDIS_URL="")
    django.setup()

    from tests.store_release.storing import store, store_streams

    store(folder, Path(scratch) / "data")
    if options.streams:
        store_streams(folder)
