import re
import socket

from tests.support.browser import wait_until
from tests.support.installation import fetch, fetch_json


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
    assert "WARNING" not in site.printed()
    assert "Traceback" not in site.printed()
    with site.serving("--demo"):
        assert site.output("verify").startswith("OK: 6 matches")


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


def test_a_database_that_cannot_be_opened(install):
    site = install(sqlite=True)
    site.folder.mkdir()
    (site.folder / "guandan.sqlite3").write_text("not a database, but long enough to be read as one")
    assert "file is not a database" in site.refusal("verify")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        site.environment["DATABASE_URL"] = f"postgres://nobody@127.0.0.1:{closed.getsockname()[1]}/absent"
        assert "Connection refused" in site.refusal("verify")


def test_the_deployment_check_is_clean_behind_tls(install):
    site = install(sqlite=True, GUANDAN_PUBLIC_URL="https://guandan.example")
    assert "no issues (0 silenced)" in site.output("check", "--deploy", "--fail-level", "WARNING")
