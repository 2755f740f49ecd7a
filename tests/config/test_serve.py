import re
import signal
import socket
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError

from config import __version__
from core.database import server_lock
from tests.support.browser import wait_until
from tests.support.installation import fetch, fetch_json

RELEASE = Path(__file__).parents[1] / "releases" / "0.1.0"


def test_a_first_run_with_the_demo_and_a_restart(install):
    site = install(GUANDAN_METRICS_TOKEN="sesame")
    with site.serving("--demo") as address:
        status, page = fetch(re.search(r"http://\S+/setup/\S+", site.printed())[0])
        assert (status, 'type="password"' in page) == (200, True)
        assert fetch(f"{address}/static/site/site.css")[0] == 200
        wait_until(lambda: fetch(f"{address}/readyz")[0] == 200)
        assert fetch_json(f"{address}/readyz")["broker"] is True
        assert fetch(f"{address}/metrics")[0] == 404
        assert (
            'guandan_tables{status="playing"} 6'
            in fetch(f"{address}/metrics", Authorization="Bearer sesame")[1]
        )
        assert fetch(f"{address}/login/", b"x" * (32 * 2**20 + 1))[0] == 413
        if "DATABASE_URL" not in site.environment:
            assert "A server is already running on the data folder" in site.refusal("serve", "--port", 0)
        with socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])), 30) as upload:
            upload.sendall(b"POST /login/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 8\r\n\r\nhalf")
            assert fetch(f"{address}/healthz")[0] == 200
            site.process.send_signal(signal.SIGINT)
            assert site.process.wait(30) == 0
            assert upload.recv(4096).startswith(b"HTTP/1.1 408")
    assert not re.search("WARNING|ERROR|Traceback", site.printed())
    with site.serving("--demo"):
        assert site.output("verify").startswith("OK: 6 matches")


def test_a_server_lifts_a_laptops_limit_on_open_files_and_keeps_a_restore_out(install):
    site = install()
    site.command = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *site.command]
    with site.serving() as address, ExitStack() as phones:
        for _ in range(300):
            phones.enter_context(socket.create_connection(("127.0.0.1", urlsplit(address).port)))
        assert fetch(f"{address}/healthz")[0] == 200
        assert " running on the data" in site.refusal("restore", RELEASE / "backup.zip")


def test_without_redis_a_second_server_is_kept_out_on_either_database(db, settings, tmp_path):
    settings.DATA_DIR, settings.REDIS_URL = tmp_path, ""
    with server_lock(), pytest.raises(CommandError, match="already running"), server_lock():
        pass


def test_a_busy_port(install):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: Address already in use." in install(sqlite=True).refusal(
            "serve", "--port", port
        )


def test_a_data_folder_that_cannot_be_written(install):
    site = install(sqlite=True)
    site.folder.write_text("a file is in the way")
    assert f"Cannot write to the data folder {site.folder}" in site.refusal("serve")


def test_the_overview_lists_the_products_commands_and_makes_no_data_folder(install):
    site = install(sqlite=True)
    commands = re.findall(r"^  (\w+) +\w", site.output(), re.MULTILINE)
    assert {"serve", "backup", "login_link", "import_roster", "verify_record"} <= set(commands)
    assert "flush" not in commands
    assert site.output("--version") == f"{__version__}\n"
    assert not site.folder.exists()


def test_a_full_disk_is_named_and_the_next_attempt_works(install):
    site = install(sqlite=True)
    command, site.command = site.command, ["sh", "-c", 'ulimit -f 200 && exec "$@"', "sh", *site.command]
    site.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    assert "The database failed: disk I/O error" in site.refusal("verify")
    site.command = command
    assert site.output("verify").startswith("OK")


def test_a_database_that_cannot_be_opened(install):
    site = install(sqlite=True)
    site.folder.mkdir()
    (site.folder / "guandan.sqlite3").write_text("not a database, but long enough to be read as one")
    assert "file is not a database" in site.refusal("verify")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        site.environment["DATABASE_URL"] = f"postgres://nobody@127.0.0.1:{closed.getsockname()[1]}/absent"
        assert "Connection refused" in site.refusal("verify")


def test_the_deployment_check_is_clean_behind_tls(install, settings):
    site = install(sqlite=True, GUANDAN_PUBLIC_URL="https://guandan.example")
    assert "no issues (1 silenced)" in site.output("check", "--deploy", "--fail-level", "WARNING")
    assert (settings.SILENCED_SYSTEM_CHECKS, settings.X_FRAME_OPTIONS) == (["security.W019"], "SAMEORIGIN")
