"""Matches for tests, with or without a tournament or a room around them."""

import itertools
import random
from dataclasses import replace

import pytest

from games import clock, store
from games.bots import make_bot
from games.engine.commands import Pass, PayTribute, PlayCards
from games.engine.rules import make_rules
from games.engine.views import seat_view
from games.flow.events import Ruled
from games.flow.messages import Message
from games.flow.settings import TableSettings
from games.services import commands
from games.services.matches import create_match

# No clock runs out under a test that is slow, and nobody waits for a bot.
PATIENT = TableSettings(
    turn_seconds=600,
    opening_lead_seconds=600,
    tribute_seconds=600,
    return_seconds=600,
    away_seconds=600,
    ready_seconds=600,
    bot_seconds=0,
    between_hands_seconds=0.5,
)
BOTS = ["basic"] * 4
RULING = Ruled("ruling-1", "test", "referee-1")

_ids = itertools.count()


def seeded_secrets(seed):
    generator = random.Random(seed)
    return lambda: f"{generator.getrandbits(256):064x}"


def make_match(players, *, options=None, seed=0, host="test", base=PATIENT, club=None, **settings):
    """The seed fixes the first deal. The host "test" lets anyone watch."""
    rules, table_settings = make_rules(options=options), replace(base, **settings)
    return create_match(players, rules, table_settings, host=host, club=club, secrets=seeded_secrets(seed))


def send(match, seat, kind, **fields):
    """A command from whoever sits there, as if it had seen everything. Gives the answer."""
    table = store.load(match.pk)
    message = Message(kind, **{"id": f"c{next(_ids)}", "seq": table.seq, **fields})
    return commands.submit(match.pk, table.players[seat], message)


def get_ready(match):
    for seat in store.load(match.pk).unready:
        assert send(match, seat, "ready")["type"] == "ack"


def as_message(move):
    if isinstance(move, PlayCards):
        return {"type": "play", "cards": move.cards, "reading": move.reading}
    if isinstance(move, Pass):
        return {"type": "pass"}
    return {"type": "tribute" if isinstance(move, PayTribute) else "return", "card": move.card}


def sensible_move(table, seat):
    return as_message(make_bot("basic").choose(seat_view(table.hand, seat)))


def play_moves(match, count):
    """The awaited seats make that many moves, or as many as the hand has left."""
    for _ in range(count):
        table = store.load(match.pk)
        if not table.awaited:
            return
        fields = sensible_move(table, table.awaited[0])
        assert send(match, table.awaited[0], fields.pop("type"), **fields)["type"] == "ack"


def play_hand(match):
    play_moves(match, 1000)


class FakeClock:
    def __init__(self):
        # A server that an earlier test started would follow a clock that is far ahead.
        self.now = clock.now()

    def advance(self, seconds):
        self.now += round(seconds * 1000)


@pytest.fixture
def fake_clock(monkeypatch):
    fake = FakeClock()
    monkeypatch.setattr(clock, "now", lambda: fake.now)
    return fake
