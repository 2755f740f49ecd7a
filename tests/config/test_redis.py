"""The broker and the channel layer as the settings make them, against a Redis of their own."""

import asyncio
import runpy
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from asgiref.testing import ApplicationCommunicator
from celery import Celery
from channels_redis.pubsub import RedisPubSubChannelLayer

from config import monitoring
from config.server.thread_pools import with_thread_pools
from tests.support.services import Redis

pytestmark = pytest.mark.slow


@pytest.fixture
def layer_on(monkeypatch, settings):
    """Points /readyz at this Redis too."""

    def configure(url):
        monkeypatch.setenv("REDIS_URL", url)
        loaded = runpy.run_path(settings.BASE_DIR / "config" / "settings.py")
        app = Celery(set_as_current=False, fixups=[])
        app.config_from_object(loaded, namespace="CELERY")
        monkeypatch.setattr(monitoring, "celery_app", app)
        return RedisPubSubChannelLayer(**loaded["CHANNEL_LAYERS"]["default"]["CONFIG"])

    return configure


def run(coroutine):
    """In a thread, since Playwright may have a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


def test_a_freeze_is_given_up_on_and_a_subscriber_outlives_it_and_a_restart(layer_on):
    async def hears(channel):
        heard = asyncio.ensure_future(layer.receive(channel))
        while not heard.done():
            await layer.group_send("hall", {"type": "news"})
            await asyncio.sleep(0.1)
        return heard.result() == {"type": "news"}

    async def trial():
        await layer.group_add("hall", channel := await layer.new_channel())
        with server.frozen():
            push, fault = await asyncio.gather(
                layer.group_send("nobody", {}),
                asyncio.to_thread(monitoring._broker_fault),
                return_exceptions=True,
            )
        assert isinstance(push, redis.TimeoutError)
        assert "does not answer" in fault
        assert await hears(channel)
        await asyncio.to_thread(server.restart)
        await layer.group_discard("hall", channel)
        await layer.group_add("hall", channel := await layer.new_channel())
        assert await hears(channel)
        assert not monitoring._broker_fault()

    with Redis() as server:
        layer = layer_on(server.url)
        run(trial())


def test_a_self_signed_certificate_is_refused_by_all_until_it_is_named(layer_on, client, db):
    with Redis(self_signed=True) as server:
        with pytest.raises(redis.ConnectionError, match="CERTIFICATE_VERIFY_FAILED"):
            run(layer_on(server.url).group_send("hall", {}))
        ready = client.get("/readyz")
        assert (ready.status_code, ready.json()["broker"]) == (503, False)
        assert "certificate is not trusted" in ready.json()["broker_error"]

        run(layer_on(f"{server.url}?ssl_ca_certs={server.folder / 'cert.pem'}").group_send("hall", {}))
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
