"""The hall benchmark's phone does what the real screen does."""

import asyncio
import json
import re
import threading
from urllib.parse import urlsplit

from django.templatetags.static import static
from playwright.sync_api import expect

from accounts.links import issue_links
from benchmarks._rig.phones import Phone
from tests.support.browser import PHONE, wait_until
from tests.support.screen import Office
from tests.support.tournaments import make_tournament


def shapes(messages):
    """Without what depends on chance or on the time: ids, pings, and who leads."""
    return [(each["type"], *each) for each in messages if each["type"] not in ("ping", "hints")]


def without_token(requests):
    return sorted(re.sub(r"/go/.*", "/go/", request) for request in requests)


def test_the_same_requests_and_socket_messages(open_page, server, club, organiser, players):
    tournament = make_tournament(club, 2, people=players, is_online=True)
    own, *others = issue_links(club, players, actor=organiser).values()
    page = open_page("about:blank", viewport=PHONE, locale="zh-CN")
    requests, paths, sent, received = [], [], [], []

    def follow(socket):
        paths.append(socket.url.removeprefix(server.replace("http", "ws")))
        socket.on("framesent", lambda text: sent.append(json.loads(text)))
        socket.on("framereceived", lambda text: received.append(json.loads(text)))

    # From the network, so that what the cache answers is left out.
    network, methods = page.context.new_cdp_session(page), {}
    network.send("Network.enable")
    network.on(
        "Network.requestWillBeSent",
        lambda event: methods.setdefault(event["requestId"], []).append(event["request"]),
    )
    network.on("Network.requestWillBeSentExtraInfo", lambda event: requests.append(event["requestId"]))
    page.on("websocket", follow)
    page.goto(own.path)
    page.locator("form.panel button.primary").click()
    expect(page.locator("#screen h2")).to_be_visible()

    phones = [Phone(urlsplit(server).port) for _ in others]
    has_ended = threading.Event()

    async def keep_open():
        tasks = [
            asyncio.create_task(phone.arrive(link.path)) for phone, link in zip(phones, others, strict=True)
        ]
        await asyncio.to_thread(has_ended.wait)
        return tasks

    thread = threading.Thread(target=asyncio.run, args=[keep_open()])
    thread.start()
    try:
        wait_until(lambda: all(phone.is_live for phone in phones))
        Office(server, tournament, organiser).start(1)
        page.click("#ready")
        expect(page.locator("#holding .held")).to_have_count(27)
        wait_until(lambda: all(phone.is_playing for phone in phones))
        page.wait_for_timeout(300)
    finally:
        has_ended.set()
        thread.join()

    made = [request for key in dict.fromkeys(requests) for request in methods[key]]
    real = [f"{request['method']} {urlsplit(request['url']).path}" for request in made]
    assert f"GET {static('screen/screen.js')}" in real
    for phone in phones:
        assert without_token(phone.browser.requests) == without_token(real)
        assert [phone.socket_path] == paths
        assert shapes(phone.sent) == shapes(sent)
        assert set(phone.received) - {"pong", "hints"} == {each["type"] for each in received} - {
            "pong",
            "hints",
        }
    # Whoever leads asks for hints, once.
    everyone = [*sent, *(message for phone in phones for message in phone.sent)]
    assert [list(each) for each in everyone if each["type"] == "hints"] == [["type", "id"]]
