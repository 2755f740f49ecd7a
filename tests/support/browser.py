"""A real `serve` on the test database, and Chromium to visit it."""

import os
import re
import shutil
import subprocess
import sys
import time
import urllib.request

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client

from tests.support.needs import unavailable

PHONE = {"width": 390, "height": 844}
PHONE_SIDEWAYS = {"width": 844, "height": 390}
LAPTOP = {"width": 1440, "height": 900}

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]


def session_cookie(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def wait_until(condition, seconds=30):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "the condition never came true"
        time.sleep(0.05)
    return result


@pytest.fixture(scope="session")
def _server_process(django_db_setup, tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "tests.settings",
        "GUANDAN_TEST_SERVER": "1",
        "GUANDAN_TEST_DATABASE": str(connection.settings_dict["NAME"]),
    }
    command = [sys.executable, str(settings.BASE_DIR / "manage.py"), "serve", "--port", "0"]
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        wait_until(lambda: process.poll() is not None or "http://" in log.read_text(), 90)
        assert process.poll() is None, log.read_text()
        address = re.search(r"http://127\.0\.0\.1:\d+", log.read_text())[0]
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"{address}/healthz", timeout=90
        ).close()
        yield address, log
    finally:
        process.terminate()
        process.wait(30)


@pytest.fixture
def server(transactional_db, _server_process):
    """The server's address. Its log is shown with a failing test."""
    address, log = _server_process
    start = log.stat().st_size
    yield address
    print(log.read_bytes()[start:].decode(errors="replace"))


@pytest.fixture(scope="session")
def _chromium():
    from playwright.sync_api import expect, sync_playwright

    # The shell builds no browser window for each page, which is most of what a short test costs.
    preferred = os.environ.get("GUANDAN_CHROMIUM", "chromium-headless-shell")
    names = (preferred, "chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        unavailable("Chromium is not on PATH: install it, or set GUANDAN_CHROMIUM")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def open_page(server, _chromium):
    """open_page(path, user) gives a page in a browser of its own. A script error fails the test."""
    contexts, errors = [], []

    def open_page(path, user=None, *, viewport=LAPTOP, locale="en", **options):
        context = _chromium.new_context(base_url=server, viewport=viewport, locale=locale, **options)
        contexts.append(context)
        if user is not None:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(user), "url": server}
            context.add_cookies([cookie])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
