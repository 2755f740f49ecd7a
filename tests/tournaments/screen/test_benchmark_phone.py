"""The hall benchmark's phone does what the real screen does."""

import asyncio
import json
import re
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.templatetags.static import static
from playwright.sync_api import expect

from accounts.links import issue_links
from benchmarks._rig.phones import Phone, Screen
from tests.support.browser import PHONE, wait_until
from tests.support.screen import Office
from tests.support.table_page import LIGHT, TablePage, play_until
from tests.support.tournaments import make_tournament
from tournaments.models import Pairing, Player

_MOVES = {"play", "pass", "tribute", "return"}


def comparable(message):
    """Ids and entropy are random, an update can cross a command, and the order of cards means nothing."""
    fixed = {"id": len, "entropy": len, "seq": type, "cards": sorted}
    return {name: fixed[name](value) if name in fixed else value for name, value in message.items()}


def questions_last(messages):
    """The page waits a moment before it asks for hints, so a command can overtake that."""
    return sorted(messages, key=lambda message: message["type"] in ("hints", "check"))


class RealPhone(TablePage):
    """A browser, beside a benchmark's `Screen` that is given the same frames and says what it would send."""

    # As a person would, it waits to be told what it has selected.
    has_advice = f"() => ({TablePage.has_advice})() && !document.querySelector('#prompt.outdated')"

    def __init__(self, open_page, link):
        self.page = page = open_page("about:blank", viewport=PHONE, locale="zh-CN", **LIGHT)
        self.sockets, self.received, self.sent, self.expected = [], set(), [], []
        self._screen, self._asked, self._fetched = Screen(), {}, {}
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on(
            "Network.requestWillBeSent",
            lambda event: self._asked.setdefault(event["requestId"], []).append(event["request"]),
        )
        # This one comes only for what the cache does not answer.
        network.on(
            "Network.requestWillBeSentExtraInfo", lambda event: self._fetched.setdefault(event["requestId"])
        )
        page.on("websocket", self._follow)
        page.goto(link.path)
        page.locator("form.panel button.primary").click()
        expect(page.locator("#screen h2")).to_be_visible()

    @property
    def requests(self):
        made = [request for key in self._fetched for request in self._asked[key]]
        return [f"{request['method']} {urlsplit(request['url']).path}" for request in made]

    def compare(self):
        """If it is their turn, its player first selects a hint, as the benchmark's does at once."""
        self.page.keyboard.press("h")
        for _ in range(100):
            self.page.wait_for_timeout(100)
            if len(self.sent) >= len(self.expected):
                break
        assert questions_last(self.sent) == questions_last(self.expected)

    def _follow(self, socket):
        self.sockets.append(re.sub("^ws://[^/]*", "", socket.url))
        socket.on("framereceived", lambda text: self._receive(json.loads(text)))
        socket.on("framesent", lambda text: self._send(json.loads(text)))

    def _receive(self, frame):
        self.received.add(frame["type"])
        self.expected += map(comparable, self._screen.answers(frame))

    def _send(self, message):
        if message["type"] in _MOVES:
            self.expected.append(comparable(self._screen.command(self._screen.move)))
        if message["type"] != "ping":
            self.sent.append(comparable(message))


def is_past_a_tribute(phone):
    hand = phone.state and phone.state["hand"]
    return hand and hand["tributes"] and hand["phase"] == "play"


@contextmanager
def benchmark_phones(server, links):
    """They play until a tribute has been returned, and then only keep their screens open."""
    phones, has_ended, tasks = [Phone(urlsplit(server).port) for _ in links], threading.Event(), []

    async def play():
        for phone, link in zip(phones, links, strict=True):
            tasks.append(asyncio.create_task(phone.arrive(link.path)))
        while not (has_ended.is_set() or is_past_a_tribute(phones[0])):
            for phone in phones:
                if move := phone.next_command():
                    phone.send(move)
            await asyncio.sleep(0.2)
        await asyncio.to_thread(has_ended.wait)

    thread = threading.Thread(target=asyncio.run, args=[play()])
    thread.start()
    try:
        wait_until(lambda: all(phone.is_live for phone in phones))
        yield phones
    finally:
        has_ended.set()
        thread.join()
    assert [task.exception() for task in tasks if not task.cancelled()] == []


def without_token(requests):
    return sorted(re.sub(r"/go/.*", "/go/", request) for request in requests)


def test_the_same_requests_and_socket_messages(open_page, server, club, organiser):
    """Browsers play at one table and the benchmark's phones at the other, up to the second round's deal."""
    tournament = make_tournament(club, 4, is_online=True, round_count=2, play_seconds=600, lead_seconds=600)
    office = Office(server, tournament, organiser)
    office.post("rounds/")
    links = issue_links(club, [player.user for player in Player.objects.all()], actor=organiser)
    first, second = ([links[player.user_id] for player in table.seating] for table in Pairing.objects.all())
    browsers = [RealPhone(open_page, link) for link in first]

    with benchmark_phones(server, second) as phones:
        office.post("rounds/1/start/")
        tables = list(Pairing.objects.all())
        # A tribute can be refused, so this may take several hands.
        play_until(browsers, tables[0].match.events.filter(type="ReturnsDelivered").exists, seconds=500)
        wait_until(lambda: is_past_a_tribute(phones[0]), seconds=500)
        for browser in browsers:
            browser.compare()
        for table in tables:
            office.post(f"matches/{table.pk}/result/", levels=["K", "8"])
        office.post("rounds/1/close/")
        office.start(2)
        for browser in browsers:
            browser.ready()
        for browser in browsers:
            expect(browser.page.locator("#holding .held")).to_have_count(27)
            browser.compare()

    assert f"GET {static('screen/screen.js')}" in browsers[0].requests
    for browser, phone in zip(browsers, phones, strict=True):
        assert without_token(phone.browser.requests) == without_token(browser.requests)
        assert [phone.socket_path] == browser.sockets
        assert phone.received - {"pong"} == browser.received - {"pong"}
    kinds = {message["type"] for browser in browsers for message in browser.sent}
    assert kinds == {"open", "ready", "entropy", "hints", "check", *_MOVES}
