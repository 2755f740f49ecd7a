"""Drives a player's screen, and the organiser's side of it."""

import json
import urllib.request
from dataclasses import replace

from playwright.sync_api import expect

from accounts.links import issue_links
from tests.support.browser import PHONE
from tests.support.table_page import LIGHT
from tournaments.api.tokens import issue_token
from tournaments.scorekeeping.selectors import slip_path
from tournaments.screen.feeds import CardSource


def cards_of(tournament):
    """Everyone's card, written afresh."""
    return CardSource(tournament.pk, "en").load(None).by_user


class Follower:
    """Loads as a feed does, and holds each load to cards that are written afresh."""

    def __init__(self, tournament):
        self._tournament, self._source = tournament, CardSource(tournament.pk, "en")
        self.loaded = self._source.load(None)

    def load(self):
        """Whether it could keep the field that it had."""
        before, self.loaded = self.loaded, self._source.load(replace(self.loaded, expires_at=0))
        assert self.loaded.by_user == cards_of(self._tournament)
        return self.loaded.field is before.field


class Office:
    """Changes a tournament through the server, whose sockets would not hear of the test's own writes."""

    def __init__(self, server, tournament, organiser):
        self._address = f"{server}/api/v1/tournaments/{tournament.slug}/"
        self._token = issue_token(tournament.club, "office", by=organiser)

    def post(self, path, **body):
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        request = urllib.request.Request(self._address + path, json.dumps(body).encode(), headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
            return json.loads(reply.read() or "null")

    def start(self, number):
        self.post("rounds/")
        return self.post(f"rounds/{number}/start/")


_COUNT_NOTES = """() => {
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...args) { window.notes += 1; start.apply(this, args); };
}"""


def scan_card(open_page, club, person, organiser, **options):
    """The person's screen, from their link. It keeps `loads` and `sockets` from then on, and counts notes."""
    link = issue_links(club, [person], actor=organiser)[person.pk]
    page = open_page(link.path, **{"viewport": PHONE, **LIGHT, **options})
    page.loads, page.sockets = [], []
    page.on("websocket", lambda socket: page.sockets.append(socket.url))
    page.locator("form.panel button.primary").click()
    expect(page.locator("#stage")).to_be_visible()
    page.evaluate(_COUNT_NOTES)
    page.on(
        "request",
        lambda r: r.frame == page.main_frame and r.resource_type != "image" and page.loads.append(r.url),
    )
    return page


def claim_a_win_for_north_south(open_page, pairing):
    other = open_page(slip_path(pairing), pairing.seating[1].user)
    other.get_by_text("Just enter the final score").click()
    other.select_option("[name=first]", "8")
    other.select_option("[name=second]", "K")
    other.locator("#final-score button").click()
