"""The product as a user runs it: commands in their own processes, on a data folder of their own."""

import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request
import uuid
from contextlib import contextmanager

import psycopg
import pytest
from django.conf import settings

from tests.support.browser import wait_until

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url, data=None, **headers):
    """Gives the status and the text."""
    try:
        with _direct.open(urllib.request.Request(url, data, headers), timeout=60) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.read().decode()


def fetch_json(url):
    status, text = fetch(url)
    assert status == 200, text
    return json.loads(text)


class Installation:
    def __init__(self, folder, **environment):
        ours = ("GUANDAN_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        self.folder = folder
        self.command = [sys.executable, str(settings.BASE_DIR / "manage.py")]
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment |= {"GUANDAN_DATA_DIR": str(folder), **environment}

    def run(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, encoding="utf-8", timeout=200
        )

    def output(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def refusal(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode != 0
        assert "Traceback" not in done.stderr, done.stderr
        return done.stderr

    @contextmanager
    def serving(self, *arguments):
        """Gives the address. `process` and `printed()` are the server's."""
        log = self.folder.with_suffix(".log")
        with log.open("w") as output:
            command = [*self.command, "serve", "--port", "0", *arguments]
            self.process = subprocess.Popen(
                command, cwd=self.folder.parent, env=self.environment, stdout=output, stderr=output
            )
        self.printed = lambda: log.read_text(encoding="utf-8")
        try:
            wait_until(lambda: self.process.poll() is not None or "http://" in self.printed(), 120)
            assert self.process.poll() is None, self.printed()
            address = re.search(r"http://127\.0\.0\.1:\d+", self.printed())[0]
            assert fetch(f"{address}/healthz") == (200, "ok\n")
            yield address
        finally:
            self.process.terminate()
            self.process.wait(30)


@pytest.fixture
def install(tmp_path):
    """install() is new and empty, on the kind of database that the tests run on unless `sqlite`."""
    url, databases = os.environ.get("DATABASE_URL"), []

    def on_server(statement):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)

    def install(*, sqlite=False, **environment):
        name = f"site_{uuid.uuid4().hex[:12]}"
        if url and not sqlite:
            on_server(f"CREATE DATABASE {name}")
            databases.append(name)
            environment = {"DATABASE_URL": f"{url.rpartition('/')[0]}/{name}", **environment}
            environment |= {"REDIS_URL": settings.REDIS_URL, "GUANDAN_REDIS_PREFIX": name}
        return Installation(tmp_path / name, **environment)

    yield install
    for name in databases:
        on_server(f"DROP DATABASE {name} WITH (FORCE)")
