"""What was stored with any release opens, whole, in this one. store_release.py adds one."""

import gzip
import json
from pathlib import Path

import pytest

from games.flow.audit import audit
from tests.support.installation import fetch_json

RELEASES = sorted(folder for folder in (Path(__file__).parent / "releases").iterdir() if folder.is_dir())


def holds(found, expected):
    """A later release may add fields."""
    if isinstance(expected, dict):
        return all(name in found and holds(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_releases_data_opens_and_verifies(release, install):
    expected = json.loads((release / "expected.json").read_text(encoding="utf-8"))
    site = install()
    site.output("verify_record", release / "record.json")
    site.output("restore", release / "backup.zip")
    assert site.output("verify") == expected["verify"]
    exported = json.loads(site.output("export_match", expected["exported"]))
    assert exported["events"] == json.loads((release / "record.json").read_text(encoding="utf-8"))["events"]
    with site.serving() as address:
        for path, rows in expected["standings"].items():
            assert holds(fetch_json(address + path)["results"], rows), path


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_kind_of_event_that_a_release_wrote_passes_the_audit(release):
    streams = json.loads(gzip.decompress((release / "streams.json.gz").read_bytes()))
    assert len({record.type for stream in streams for record in audit(stream)[1]}) >= 38
