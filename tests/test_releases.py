"""What was stored with any release opens, whole, in this one. docs/compatibility.md says how to add one."""

import gzip
import json
import lzma
import os
import zipfile
from pathlib import Path

import pytest
from django.urls import reverse

from games.flow.audit import audit
from games.models import Match
from games.verification import discrepancies_of
from tests.store_release.api import Api, Tournament
from tests.store_release.replies import play_on, read
from tests.support.installation import fetch_json
from tests.support.tables import get_ready, make_match
from tournaments.online.receivers import align_after_upgrade

RELEASES = Path(__file__).parent / "releases"
PAGES = ["public:tournament", "public:pairings", "console:dashboard", "console:history", "referee:desk"]
MAX_SHOWN = 30
_TOLD = "/api/v1/tournaments/online/matches/146/record/ (public) .body"
# Wrong results that a later release put right.
CORRECTED = {
    # The entry in ninth place forfeited both its matches. One that never came earns its club nothing.
    "/wall/swiss/prizes/ (public) .body[29] is '4, 5', and was '4, 5, 9'",
    # An entry that withdrew before play had a rank.
    "endings.not-started.standings[2].decided_by is 'match_points', and was 'level_points'",
    "endings.not-started.standings[3].rank is None, and was 4",
    "endings.not-started.standings[3].tiebreaks.lot is 1, and was 4",
    "endings.not-started.standings[3].decided_by is None, and was 'level_points'",
    # A table had not been told of the result that an official entered. Its stream gains a ruling and that.
    r"verify is 'OK: 8 matches, 750 events.\n', and was 'OK: 8 matches, 748 events.\n'",
    f"{_TOLD}.result.cause is 'ruled', and was 'hands'",
    f"{_TOLD}.result.levels[0] is '9', and was '2'",
    f"{_TOLD}.result.levels[1] is 'K', and was '3'",
    f"{_TOLD}.events has 102 items, and had 100",
}


def releases_with(file):
    folders = sorted(path.parent for path in RELEASES.glob(f"*/{file}"))
    assert folders, f"No release has {file}."
    return pytest.mark.parametrize("release", folders, ids=lambda folder: folder.name)


def differences(found, expected, where):
    """A line for each value that has changed. A later release may add keys."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key, value in expected.items():
            if key in found:
                yield from differences(found[key], value, f"{where}.{key}")
            else:
                yield f"{where}.{key} is missing"
    elif isinstance(expected, list) and isinstance(found, list):
        if len(found) != len(expected):
            yield f"{where} has {len(found)} items, and had {len(expected)}"
        for index, (item, value) in enumerate(zip(found, expected, strict=False)):
            yield from differences(item, value, f"{where}[{index}]")
    elif found != expected or isinstance(found, bool) != isinstance(expected, bool):
        yield f"{where} is {found!r:.200}, and was {expected!r:.200}"


def require_none(changes):
    # That stream's new hash covers the time of the upgrade.
    changes = (change for change in changes if not change.startswith(f"{_TOLD}.last_hash "))
    if changes := [change for change in changes if change not in CORRECTED]:
        pytest.fail("\n".join([f"{len(changes)} differences:", *changes[:MAX_SHOWN]]), pytrace=False)


def stored_replies(release):
    return json.loads(lzma.decompress((release / "replies.json.xz").read_bytes()))


def changed_replies(api, replies, reader):
    for path, reply in replies.items():
        yield from differences(read(api, path), reply, f"{path} ({reader}) ")


def broken_pages(address, expected):
    organiser = Api(address)
    organiser.sign_in(reverse("accounts:login"), **expected["login"])
    listed = expected["replies"]["token"]["/api/v1/tournaments/"]["body"]["results"]
    paths = list(expected["printed_addresses"])
    for tournament in listed:
        # `simulate` plays in a club of its own, where this organiser has no role.
        names = PAGES[:2] if tournament["slug"] == "bots" else PAGES
        paths += [reverse(name, args=[tournament["slug"]]) for name in names]
    for path in paths:
        reply = organiser.session.get(address + path, timeout=60)
        if reply.status_code != 200 or reverse("accounts:login") in reply.url:
            yield f"{path} answers {reply.status_code} at {reply.url}"


def test_a_difference_names_its_place_and_a_new_key_is_none():
    found = {"rows": [{"rank": 2, "new": 1, "out": 0}], "new": 1}
    expected = {"rows": [{"rank": 1, "out": False, "name": "甲"}, {}]}
    assert list(differences(found, expected, "reply")) == [
        "reply.rows has 1 items, and had 2",
        "reply.rows[0].rank is 2, and was 1",
        "reply.rows[0].out is 0, and was False",
        "reply.rows[0].name is missing",
    ]


@releases_with("replies.json.xz")
def test_a_clubs_backup_reads_the_same_and_plays_on(release, install):
    expected, site = stored_replies(release), install()
    site.output("restore", release / "backup.zip")
    require_none(differences(site.output("verify"), expected["verify"], "verify"))
    with site.serving() as address:
        api = Api(address, expected["token"])

        def compare_replies(*, online):
            for reader, client in (("public", Api(address)), ("token", api)):
                replies = expected["replies"][reader].items()
                chosen = {path: reply for path, reply in replies if ("online/" in path) == online}
                require_none(changed_replies(client, chosen, reader))

        # The online tournaments first: a table that nobody comes back to pauses within a minute.
        compare_replies(online=True)
        for table in expected["live_tables"]:
            require_none(differences(play_on(address, table), table["seen"], f"/ws/tables/{table['key']}/ "))
        compare_replies(online=False)
        require_none(broken_pages(address, expected))
        endings = {slug: Tournament(api, slug).play_to_the_end() for slug in expected["endings"]}
        require_none(differences(endings, expected["endings"], "endings"))


@pytest.mark.skipif(bool(os.environ.get("DATABASE_URL")), reason="The run on SQLite does this.")
@releases_with("guandan.sqlite3.xz")
def test_a_clubs_database_file_is_upgraded_in_place(release, install):
    expected, site = stored_replies(release), install()
    site.folder.mkdir()
    with zipfile.ZipFile(release / "backup.zip") as backup:
        backup.extract("secret_key", site.folder)
    (site.folder / "guandan.sqlite3").write_bytes(
        lzma.decompress((release / "guandan.sqlite3.xz").read_bytes())
    )
    replies = expected["replies"]["token"]
    standings = {path: reply for path, reply in replies.items() if path.endswith("/standings/")}
    with site.serving() as address:
        require_none(changed_replies(Api(address, expected["token"]), standings, "token"))


@releases_with("expected.json")
def test_a_backup_and_a_match_record_open_and_verify(release, install):
    expected = json.loads((release / "expected.json").read_text(encoding="utf-8"))
    site = install()
    assert "The record is sound." in site.output("verify_record", release / "record.json")
    site.output("restore", release / "backup.zip")
    assert site.output("verify") == expected["verify"]
    exported = json.loads(site.output("export_match", expected["exported"]))
    assert exported["events"] == json.loads((release / "record.json").read_text(encoding="utf-8"))["events"]
    assert exported["signature"]["key"] in (site.folder / "signing_keys.json").read_text()
    with site.serving() as address:
        for path, rows in expected["standings"].items():
            require_none(differences(fetch_json(address + path)["results"], rows, f"{path} results"))


@releases_with("streams.json.gz")
def test_every_kind_of_event_that_a_release_wrote_passes_the_audit(release):
    streams = json.loads(gzip.decompress((release / "streams.json.gz").read_bytes()))
    assert len({record.type for stream in streams for record in audit(stream)[1]}) >= 38


def test_an_upgrade_brings_a_live_tables_deadline_under_todays_rules(players):
    match = make_match(players[:4])
    get_ready(match)
    Match.objects.update(deadline=1)
    align_after_upgrade(plan=["a migration"])
    assert discrepancies_of(match.pk) == []
