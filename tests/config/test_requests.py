"""What a request goes through before Django has it: the wait for its body, and its lane."""

import asyncio
import threading

from config.server import bodies
from config.server.thread_pools import with_thread_pools
from tests.support.browser import wait_until

MEGABYTE = b"x" * 2**20


class Request:
    def __init__(self, application, path="/", headers=(), body=b"", *, more=False):
        self.pieces, self.sent = asyncio.Queue(), []
        self.add(body, more=more)
        scope = {"type": "http", "http_version": "1.1", "method": "POST", "query_string": b"", "path": path}
        self.task = asyncio.create_task(
            application(scope | {"headers": list(headers)}, self.pieces.get, self._take)
        )

    def add(self, body, *, more=False):
        self.pieces.put_nowait({"type": "http.request", "body": body, "more_body": more})

    async def _take(self, message):
        self.sent.append(message)

    async def answer(self):
        await asyncio.wait_for(self.task, 60)
        return self.sent[0]["status"], b"".join(message.get("body", b"") for message in self.sent)


def count_bytes(environ, start_response):
    start_response("200 OK", [])
    return [b"%d" % len(environ["wsgi.input"].read())]


async def test_uploads_cannot_fill_the_disk_and_forms_still_pass(monkeypatch):
    monkeypatch.setattr(bodies, "_MAX_SPOOLED_BYTES", 2 * len(MEGABYTE))
    site = bodies.with_buffered_body(with_thread_pools(count_bytes))
    first, second = (Request(site, body=MEGABYTE, more=True) for _ in range(2))
    status, text = await Request(site, body=MEGABYTE).answer()
    assert (status, b"too many uploads" in text) == (503, True)
    assert await Request(site, body=b"form").answer() == (200, b"4")
    first.add(b"")
    second.pieces.put_nowait({"type": "http.disconnect"})
    assert await first.answer() == (200, b"1048576")
    assert await Request(site, body=2 * MEGABYTE).answer() == (200, b"2097152")


async def test_an_upload_that_stalls_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "_IDLE_TIMEOUT_SECONDS", 0.01)
    status, text = await Request(bodies.with_buffered_body(None), body=b"half", more=True).answer()
    assert (status, b"stopped before its end" in text) == (408, True)


async def test_pages_hold_up_no_health_check():
    free, running = threading.Event(), []

    def pages(environ, start_response):
        if environ["PATH_INFO"] == "/slow/":
            running.append(environ)
            free.wait(60)
        start_response("200 OK", [])
        return [b"ok"]

    site = with_thread_pools(pages)
    try:
        slow = [Request(site, "/slow/") for _ in range(20)]
        assert await Request(site, "/healthz").answer() == (200, b"ok")
        await asyncio.to_thread(wait_until, lambda: len(running) >= 8)
        assert not any(request.task.done() for request in slow)
    finally:
        free.set()
    assert {await request.answer() for request in slow} == {(200, b"ok")}
