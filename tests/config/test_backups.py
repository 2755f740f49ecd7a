import json
import re
import zipfile
from urllib.parse import urljoin

import pytest
import requests

from tests.support.browser import wait_until
from tests.support.installation import Installation, fetch


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """A club on SQLite with a finished tournament and an upload, whose server has taken a backup."""
    site = Installation(tmp_path_factory.mktemp("laptop") / "data")
    site.output("simulate", "--slug", "s", "--format", "swiss", "--entries", 5, "--rounds", 2, "--hands", 1)
    (site.folder / "uploads" / "avatars").mkdir(parents=True)
    (site.folder / "uploads" / "avatars" / "a.jpg").write_bytes(b"a picture")
    site.environment["GUANDAN_DATA_DIR"] = "data"
    with site.serving():
        (site.backup,) = wait_until(lambda: list(site.folder.glob("backups/after-round-*.zip")), 120)
    site.environment["GUANDAN_DATA_DIR"] = str(site.folder)
    return site


def tables(path):
    with zipfile.ZipFile(path) as backup:
        names = [name for name in backup.namelist() if name.startswith("tables/")]
        return {name: [json.loads(line) for line in backup.read(name).splitlines()] for name in names}


def test_a_backup_from_sqlite_restores_whole_on_either_database(laptop, install, tmp_path):
    site = install()
    site.output("verify")  # A database that was only ever started counts as empty.
    site.output("restore", laptop.backup)
    (tmp_path / "again.zip").write_bytes(laptop.backup.read_bytes())
    assert site.output("backup", tmp_path / "again.zip").startswith("Saved")
    assert tables(tmp_path / "again.zip") == tables(laptop.backup)
    assert len(tables(laptop.backup)["tables/games_match.jsonl"]) == 4
    for name in ("secret_key", "signing_keys.json", "uploads/avatars/a.jpg"):
        assert (site.folder / name).read_bytes() == (laptop.folder / name).read_bytes()
    record = tmp_path / "record.json"
    online = next(run for run in (site.run("export_match", pk) for pk in (1, 2)) if not run.returncode)
    record.write_text(online.stdout)
    assert "Signed by this site (" in laptop.output("verify_record", record, "--signed")
    site.output("simulate", "--slug", "next", "--format", "knockout", "--entries", 2, "--hands", 1)
    assert site.output("verify").startswith("OK: 5 matches")
    assert "is in use, and nothing was changed" in site.refusal("restore", laptop.backup)


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as backup:
        members = {name: backup.read(name) for name in backup.namelist()}
    with zipfile.ZipFile(target, "w") as backup:
        for name, content in (members | change(members)).items():
            backup.writestr(name, content)
    return target


def test_a_damaged_backup_is_refused_and_a_good_one_still_restores(laptop, install, tmp_path):
    site, file = install(), tmp_path / "damaged.zip"
    assert "No such file" in site.refusal("restore", file)
    file.write_bytes(laptop.backup.read_bytes()[:5000])
    assert "is not a whole Guandan backup" in site.refusal("restore", file)
    for change, complaint in [
        (
            lambda old: {"manifest.json": old["manifest.json"].replace(b'"version": 1', b'"version": 2')},
            "newer release",
        ),
        (lambda old: {"uploads/../escape": b""}, "lies outside the uploads"),
        (lambda old: {"tables/games_event.jsonl": b""}, "games_event has 0 rows"),
    ]:
        assert complaint in site.refusal("restore", rewritten(laptop.backup, file, change))
    assert site.output("verify").startswith("OK: 0 matches")
    (site.folder / "uploads").write_text("a file is in the way")
    assert "Cannot use" in site.refusal("restore", laptop.backup)
    (site.folder / "uploads").unlink()
    (site.folder / "secret_key").write_text("another site's key")
    assert site.output("restore", laptop.backup).startswith("Restored")
    assert [kept.read_text() for kept in site.folder.glob("secret_key-before-*")] == ["another site's key"]


def test_a_backup_replaces_neither_another_file_nor_a_good_backup_with_an_empty_one(
    laptop, install, tmp_path
):
    mistyped, good, roster = install(sqlite=True), tmp_path / "club.zip", tmp_path / "roster.xlsx"
    good.write_bytes(laptop.backup.read_bytes())
    assert "holds no people or matches" in mistyped.refusal("backup", good)
    assert good.read_bytes() == laptop.backup.read_bytes()
    zipfile.ZipFile(roster, "w").close()
    assert "is not a backup, so it was kept" in mistyped.refusal("backup", roster)


def upload(address, file):
    """Sends the first-run page's form for a backup, and gives the page that follows."""
    page = requests.Session()
    page.trust_env, page.headers["Accept-Language"] = False, "en"
    action = re.search(r'action="(/owner/restore/.*?)"', page.get(address).text)[1]
    return page.post(urljoin(address, action), files={"backup": file.read_bytes()}).text


def test_the_first_run_page_restores_inside_the_running_server(laptop, install, tmp_path):
    site, file = install(), tmp_path / "damaged.zip"
    site.output("simulate", "--slug", "early", "--format", "knockout", "--entries", 2, "--hands", 1)
    with site.serving() as address:
        first_run = re.search(r"http://\S+/setup/\S+", site.printed())[0]
        key = (site.folder / "secret_key").read_text()
        rewritten(laptop.backup, file, lambda old: {"tables/games_event.jsonl": b""})
        assert "games_event has 0 rows" in upload(first_run, file)
        assert (fetch(f"{address}/t/early/")[0], (site.folder / "secret_key").read_text()) == (200, key)
        page = upload(first_run, laptop.backup)
        # This backup has no owner either, so its own first-run page follows.
        assert ("is restored" in page, "Set up your club" in page) == (True, True)
        assert (fetch(f"{address}/t/early/")[0], fetch(f"{address}/t/s/")[0]) == (404, 200)
    kept = max(site.folder.glob("backups/before-restore-*.zip"))
    assert len(tables(kept)["tables/games_match.jsonl"]) == 1
