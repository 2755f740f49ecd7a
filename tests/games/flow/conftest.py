from dataclasses import replace

import pytest

from games.engine.rules import make_rules
from games.flow import commands, progress, seating, timers
from games.flow.audit import audit
from games.flow.messages import Message
from games.flow.settings import TableSettings
from tests.support.tables import RULING, seeded_secrets, sensible_move


class Rehearsal:
    """A match in memory, whose time moves only when it is told to."""

    def __init__(
        self, players=("a", "b", "c", "d"), *, start=True, seed=0, options=None, boards=(), **settings
    ):
        rules = make_rules(options=options)
        self.pending = progress.create(
            players, rules, replace(TableSettings(), **settings), 0, seeded_secrets(seed), boards
        )
        for seat in self.table.people:
            self.connect(seat)
        if start:
            self.ready(*self.table.unready)

    @property
    def table(self):
        return self.pending.state

    @property
    def turn(self):
        return self.table.awaited[0]

    def events(self, kind):
        return [record.event for record in self.pending.records if isinstance(record.event, kind)]

    def automatic(self):
        return [(record.event.seat, record.auto) for record in self.pending.records if record.auto]

    def send(self, seat, type, **fields):
        commands.execute(self.pending, seat, Message(type, **{"seq": self.table.seq, **fields}))

    def ready(self, *seats):
        for seat in seats:
            self.send(seat, "ready")

    def connect(self, seat):
        seating.connect(self.pending, seat, f"line{seat}", "phone")

    def drop(self, *seats):
        for seat in seats:
            seating.disconnect(self.pending, f"line{seat}", "closed")

    def wait(self, seconds):
        until = self.pending.at + round(seconds * 1000)
        while (deadline := timers.next_deadline(self.table)) is not None and deadline <= until:
            self.pending.at = max(self.pending.at, deadline)
            assert timers.fire_next(self.pending)
        self.pending.at = until

    def move(self, count=1):
        for _ in range(count):
            self.send(self.turn, **sensible_move(self.table, self.turn))

    def next_hand(self):
        self.wait(self.table.settings.between_hands_seconds)

    def play_hand(self):
        if not self.table.in_hand:
            self.next_hand()
        while self.table.in_hand:
            self.move()

    def rule(self, ruling, *args, **kwargs):
        self.pending.add(RULING)
        ruling(self.pending, *args, **kwargs)


@pytest.fixture
def rehearse():
    """Every match that a test plays has to pass the audit, and replay to the state that it reached."""
    rehearsals = []

    def rehearse(*args, **kwargs):
        rehearsals.append(Rehearsal(*args, **kwargs))
        return rehearsals[-1]

    yield rehearse
    for each in rehearsals:
        assert audit((record.body, record.hash) for record in each.pending.records)[0] == each.table
