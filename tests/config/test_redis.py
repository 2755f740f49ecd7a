"""The broker and the channel layer as the settings make them, against a Redis of their own."""

import asyncio
import re
import runpy
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from asgiref.testing import ApplicationCommunicator
from celery import Celery
from django.conf import settings

from config import monitoring
from config.server.thread_pools import with_thread_pools
from core.realtime.redis_layer import RedisLayer
from tests.support.services import Redis

pytestmark = pytest.mark.slow


@pytest.fixture
def layer_on(monkeypatch):
    """Points /readyz at this Redis too."""

    def configure(url):
        monkeypatch.setenv("REDIS_URL", url)
        loaded = runpy.run_path(settings.BASE_DIR / "config" / "settings.py")
        app = Celery(set_as_current=False, fixups=[])
        app.config_from_object(loaded, namespace="CELERY")
        monkeypatch.setattr(monitoring, "celery_app", app)
        return RedisLayer(**loaded["CHANNEL_LAYERS"]["default"]["CONFIG"])

    return configure


def run(coroutine):
    """In a thread, since Playwright may have a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


async def hears(layer, channel, sender=None):
    heard = asyncio.ensure_future(layer.receive(channel))
    while not heard.done():
        await (sender or layer).group_send("hall", {"type": "news"})
        await asyncio.sleep(0.05)
    return heard.result() == {"type": "news"}


async def logged(caplog, pattern):
    while not re.search(pattern, caplog.text):
        await asyncio.sleep(0.02)


def test_a_freeze_is_given_up_on_and_a_subscriber_outlives_it_and_a_restart(layer_on, caplog):
    async def trial():
        await layer.group_add("hall", channel := await layer.new_channel())
        with server.frozen():
            await layer.group_send("nobody", {})
            fault, _ = await asyncio.gather(
                asyncio.to_thread(monitoring._broker_fault), latecomer.group_add("hall", "late")
            )
            await logged(caplog, "1 pushes were lost: Timeout")
        assert "does not answer" in fault
        assert await hears(layer, channel)
        assert await hears(latecomer, "late", layer)
        await layer.group_add("hall", stayer := await layer.new_channel())
        await asyncio.to_thread(server.restart)
        assert await hears(layer, stayer)
        assert not monitoring._broker_fault()

    with Redis() as server:
        layer, latecomer = layer_on(server.url), layer_on(server.url)
        run(trial())


def test_a_process_subscribes_once_to_a_group_for_as_long_as_it_has_members(layer_on):
    async def subscribers_become(count):
        while client.pubsub_numsub(f"{settings.REDIS_PREFIX}:group:hall")[0][1] != count:
            await asyncio.sleep(0.02)

    async def trial():
        await asyncio.gather(layer.group_add("hall", "a"), layer.group_add("hall", "b"))
        await subscribers_become(1)
        for number in range(50):
            await other.group_send("hall", {"type": "news", "number": number, "name": "王\r\n"})
        for channel in "ab":
            heard = [await layer.receive(channel) for _ in range(50)]
            assert heard == [{"type": "news", "number": number, "name": "王\r\n"} for number in range(50)]
        await layer.group_discard("hall", "a")
        assert await hears(layer, "b", other)
        await layer.group_discard("hall", "b")
        await subscribers_become(0)

    with Redis() as server, redis.Redis.from_url(server.url) as client:
        layer, other = layer_on(server.url), layer_on(server.url)
        run(trial())


def test_a_self_signed_certificate_is_refused_by_all_until_it_is_named(layer_on, client, db, caplog):
    async def is_refused(layer):
        await layer.group_add("hall", "a")
        await layer.group_send("hall", {})
        await logged(caplog, "cannot be heard.*CERTIFICATE_VERIFY_FAILED")
        await logged(caplog, "were lost.*CERTIFICATE_VERIFY_FAILED")

    async def works(layer):
        await layer.group_add("hall", "a")
        return await hears(layer, "a")

    with Redis(self_signed=True) as server:
        run(is_refused(layer_on(server.url)))
        ready = client.get("/readyz")
        assert (ready.status_code, ready.json()["broker"]) == (503, False)
        assert "certificate is not trusted" in ready.json()["broker_error"]

        assert run(works(layer_on(f"{server.url}?ssl_ca_certs={server.folder / 'cert.pem'}")))
        assert client.get("/readyz").json()["broker"]


def test_healthz_answers_while_every_other_check_waits():
    thawed = threading.Event()

    def site(environ, start_response):
        if environ["PATH_INFO"] != "/healthz":
            thawed.wait(30)
        start_response("200 OK", [])
        return []

    def ask(path):
        scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
        return ApplicationCommunicator(application, scope | {"http_version": "1.1"}).receive_output(10)

    async def trial():
        waiting = [asyncio.ensure_future(ask("/readyz")) for _ in range(4)]
        await asyncio.sleep(0.05)
        assert (await ask("/healthz"))["status"] == 200
        assert not any(check.done() for check in waiting)
        thawed.set()
        await asyncio.gather(*waiting)

    application = with_thread_pools(site)
    run(trial())
