"""A volunteer's day, by the real command and a real browser."""

import re
import socket
import subprocess
import zipfile
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import wait_until
from tests.support.installation import fetch

PASSWORD = "a long enough password"


def opened_by(site):
    """The addresses that the site has asked the desktop's browser to open."""
    log = site.folder.with_suffix(".opened")
    return log.read_text().split() if log.exists() else []


@contextmanager
def started(site, *arguments):
    """Gives the address that the browser is sent to."""
    site.environment["BROWSER"] = f"sh -c 'echo \"$0\" >> {site.folder.with_suffix('.opened')}' %s"
    before = len(opened_by(site))
    with site.folder.with_suffix(".log").open("w") as log:
        command = [*site.command, "start", *map(str, arguments)]
        server = subprocess.Popen(command, env=site.environment, stdout=log, stderr=log)
    try:
        wait_until(lambda: server.poll() is not None or len(opened_by(site)) > before, 120)
        assert server.poll() is None, printed_by(site)
        yield opened_by(site)[-1]
    finally:
        server.terminate()
        server.wait(30)


def printed_by(site):
    return site.folder.with_suffix(".log").read_text(encoding="utf-8")


def set_password(page):
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same password again").fill(PASSWORD)
    page.locator("main .primary").click()


def test_a_club_starts_moves_to_a_spare_laptop_and_forgets_its_password(install, open_page, tmp_path):
    laptop, spare, backup = install(sqlite=True), install(sqlite=True), tmp_path / "备份.zip"
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        with started(laptop, "--port", taken) as opened:
            port = urlsplit(opened).port
            assert f"Port {taken} is taken, so {port} is used." in printed_by(laptop)
            page = open_page(opened)
            page.get_by_label("Name of the club").fill("西楚")
            page.get_by_label("Your name").fill("王主任")
            page.get_by_label("Username to sign in with").fill("wang")
            set_password(page)
            page.get_by_role("button", name="Back up now").click()
            with page.expect_download() as download:
                page.get_by_role("link", name="Download the last backup").click(timeout=120_000)
            download.value.save_as(backup)
            assert "already running" in laptop.output("start")
            page.goto(opened_by(laptop)[1])
            assert page.url == f"http://127.0.0.1:{port}/owner/"
    assert not re.search("WARNING|ERROR|Traceback", printed_by(laptop))

    with zipfile.ZipFile(backup, "a") as larger:
        larger.writestr("uploads/large", bytes(33 * 2**20))
    (cut_short := tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:5000])
    # As if it had last run on the same port, which its printed cards would hold.
    spare.folder.mkdir()
    (spare.folder / "server.json").write_bytes((laptop.folder / "server.json").read_bytes())
    with started(spare) as opened:
        assert urlsplit(opened).port == port
        page = open_page(opened)
        assert fetch(f"http://127.0.0.1:{port}/owner/restore/guess/", bytes(32 * 2**20 + 1))[0] == 413
        for file, answer in ((cut_short, "cut.zip is not a whole Guandan backup"), (backup, "is restored")):
            page.locator("[type=file]").set_input_files(file)
            page.get_by_role("button", name="Restore this backup").click(timeout=120_000)
            expect(page.get_by_text(answer)).to_be_visible(timeout=120_000)
        page.get_by_text("Forgotten your password?").click()
        page.get_by_role("button", name="王主任 (wang)").click()
        page.get_by_role("button", name="I am 王主任").click()
        set_password(page)
        page.get_by_role("link", name="Network and backups").click()
        expect(page.get_by_text(str(spare.folder))).to_be_visible()
    assert (spare.folder / "uploads" / "large").stat().st_size == 33 * 2**20
    assert (spare.folder / "secret_key").read_text() == (laptop.folder / "secret_key").read_text()
    assert not re.search("WARNING|ERROR|Traceback", printed_by(spare))
