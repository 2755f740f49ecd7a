import asyncio
import io
import os
import re
import shutil
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import people
from accounts.models import AuditRecord, User
from config.owner import backups, hall, moving, tokens
from config.owner.views.getting_in import opening_path
from config.routing import sockets
from config.server import address, phones, running
from core.caching import clear_versioned_caches
from core.subprocesses import SubprocessFailed
from tests.support.browser import session_cookie

HOME, HALL, VIRTUAL = "192.168.1.20", "10.0.0.5", "192.168.56.1"


@pytest.fixture
def owner(organiser, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    people.set_credentials(organiser, username="wang", password="a long enough password")
    organiser.is_superuser = True
    organiser.save()
    client = Client(headers={"host": "127.0.0.1:8000"})
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def join(monkeypatch, settings):
    """join(*addresses) puts the laptop on those networks, the likeliest first."""
    settings.LAN_URL = ""
    monkeypatch.setattr(phones, "_arrivals", {})
    monkeypatch.setattr(hall, "_listening_on", None)
    monkeypatch.setattr(address, "_routed_address", list)
    hall.note_listener("0.0.0.0", 8000)

    def join(*addresses):
        monkeypatch.setattr(address, "_adapter_addresses", lambda: ["127.0.0.1", *addresses])
        clear_versioned_caches()

    return join


def visit(device, ours):
    async def site(scope, receive, send):
        pass

    asyncio.run(phones.with_arrivals_noted(site)({"client": (device, 1), "server": (ours, 8000)}, None, None))
    clear_versioned_caches()


def shown_address(page):
    return re.search(r'class="code address">http://(.*):8000<', page)[1]


def test_the_address_follows_the_laptop_and_the_page_says_what_to_reprint(owner, join):
    join()
    assert "This computer is on no network" in owner.get("/owner/").text
    join(HOME)
    page = owner.get("/owner/").text
    assert (shown_address(page), "has changed" in page) == (HOME, False)
    poll = re.search(r'hx-get="(.*?)"', page)[1]
    clear_versioned_caches()
    with CaptureQueriesContext(connection) as queries:
        assert owner.get(poll).status_code == 204
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    join(HALL)
    page = owner.get(poll).text
    assert (shown_address(page), f"it was http://{HOME}:8000." in page) == (HALL, True)
    assert "has changed" not in owner.post("/owner/", {"reprinted": ""}, follow=True).text


def test_of_several_networks_the_one_that_phones_come_by_is_given_unless_the_owner_chooses(owner, join):
    join(VIRTUAL, HALL)
    visit(VIRTUAL, VIRTUAL)
    page = owner.get("/owner/").text
    assert (shown_address(page), "No phone has got through" in page) == (VIRTUAL, True)
    for device in ("10.0.0.7", "10.0.0.8", "10.0.0.7"):
        visit(device, HALL)
    page = owner.get("/owner/").text
    assert (shown_address(page), "2 phones or other devices have got through" in page) == (HALL, True)
    assert (
        shown_address(owner.post("/owner/", {"choose": f"http://{VIRTUAL}:8000"}, follow=True).text)
        == VIRTUAL
    )
    assert "no longer has" in owner.post("/owner/", {"choose": "http://elsewhere"}, follow=True).text
    join(HALL)
    assert shown_address(owner.get("/owner/").text) == HALL


def test_a_public_address_has_no_advice_about_wifi(owner, join, settings):
    settings.PUBLIC_URL = "http://guandan.example:8000"
    join(HALL)
    page = owner.get("/owner/").text
    assert (shown_address(page), "Wi-Fi" in page) == ("guandan.example", False)


def test_only_who_started_the_server_and_sits_at_it_may_set_a_forgotten_password(owner, players, monkeypatch):
    def rescued(path, username="wang", device="127.0.0.1"):
        browser = Client(REMOTE_ADDR=device, SERVER_NAME="127.0.0.1")
        assert browser.get(path).url == "/owner/sign-in/"
        return browser.post("/owner/sign-in/", {"rescue": username}).status_code == 302

    path = opening_path()
    assert not rescued(path, device="10.0.0.7")
    assert not rescued(f"/owner/enter/{tokens.RESTORE.make()}/")
    assert not rescued(path, players[0].username)
    assert rescued(path)
    assert AuditRecord.objects.filter(action=AuditRecord.Action.RESCUE_ISSUED).count() == 1
    monkeypatch.setattr(tokens, "AT_THE_COMPUTER", tokens.Token(tokens.AT_THE_COMPUTER.purpose, -1))
    assert not rescued(path)


def test_a_site_with_an_owner_takes_no_backup_in(owner):
    assert Client().post(f"/owner/restore/{tokens.RESTORE.make()}/").status_code == 404


def test_backups_by_hand_are_limited_and_a_failure_keeps_the_earlier_ones(owner, monkeypatch):
    names = ["after-round-1.zip", *(f"by-hand-{number}.zip" for number in range(10))]
    backups.folder().mkdir()
    for age, name in enumerate(names):
        (backups.folder() / name).write_text(name)
        os.utime(backups.folder() / name, (age, age))

    def fail(path):
        raise SubprocessFailed("it was killed")

    monkeypatch.setattr(backups, "back_up_in_subprocess", fail)
    assert "The cause: it was killed" in owner.post("/owner/", {"back_up": ""}, follow=True).text
    assert len(backups.stored()) == 11
    monkeypatch.setattr(backups, "back_up_in_subprocess", lambda path: path.touch())
    owner.post("/owner/", {"back_up": ""})
    assert set(names) - {backup.path.name for backup in backups.stored()} == {"by-hand-0.zip"}
    assert owner.get("/owner/backup/?name=after-round-1.zip").getvalue() == b"after-round-1.zip"
    for name in ("by-hand-0.zip", "../backup.lock"):
        assert "has made way" in owner.get("/owner/backup/", {"name": name}, follow=True).text


@pytest.mark.parametrize(
    ("free", "shown", "warns"), [(2**29, "512.0\xa0MB", True), (2**31, "2.0\xa0GB", False)]
)
def test_free_disk(owner, monkeypatch, free, shown, warns):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=free))
    page = owner.get("/owner/").text
    assert (shown in page, "nearly full" in page) == (True, warns)


def test_a_newer_folder_does_not_pass_the_old_server_off_as_itself(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with running.announced("0.0.0.0", 8123):
        settings.BASE_DIR = tmp_path / "newer"
        with pytest.raises(CommandError, match="close that one's window"):
            call_command("start")
    assert (running.current(), running.last().port) == (None, 8123)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_restore_closes_the_sockets_of_those_who_came_in_before_it(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(moving, "restoring", MagicMock())
    monkeypatch.setattr(moving, "has_other_processes", lambda: False)
    cookie = session_cookie(User.objects.create(username="early"))

    async def wait_on_the_screen():
        socket = WebsocketCommunicator(sockets, "/ws/screen/", [(b"cookie", f"sessionid={cookie}".encode())])
        await socket.connect(20)
        assert (await socket.receive_json_from(20))["type"] == "screen"
        await sync_to_async(moving.restore_first_run)(io.BytesIO(), "club.zip")
        assert await socket.receive_output(20) == {"type": "websocket.close", "code": 4000}
        await socket.disconnect()

    asyncio.run(wait_on_the_screen())
