import threading
from contextlib import suppress

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games import store
from games.flow.messages import Message
from games.models import Match, ProcessHeartbeat
from games.services import clocks, commands, control, outages, presence
from games.store.reading import head_of
from games.verification import all_discrepancies
from tests.support.elsewhere import at_once
from tests.support.tables import get_ready, make_match, play_moves, sensible_move


def sweep_for(fake_clock, seconds):
    for _ in range(seconds):
        fake_clock.advance(1)
        clocks.sweep()


def timeouts(match):
    return sum(record.auto == "timeout" for record in store.records_of(match.pk))


@pytest.fixture
def match(fake_clock, players):
    match = make_match(players, opening_lead_seconds=10, turn_seconds=10)
    get_ready(match)
    clocks.sweep()
    return match


def test_sweeping_twice_times_out_once(fake_clock, match):
    sweep_for(fake_clock, 9)
    assert timeouts(match) == 0
    sweep_for(fake_clock, 1)
    clocks.sweep()
    clocks.advance(match.pk)
    assert timeouts(match) == 1


def test_after_a_restart_the_clock_resumes_with_a_grace_period(fake_clock, match, players):
    sweep_for(fake_clock, 4)
    presence.connect(match, players[0], "line", "phone")
    fake_clock.advance(3600)
    clocks.sweep()
    assert store.load(match.pk).seats[0].connection == "line"
    sweep_for(fake_clock, 6 + 15 - 1)
    assert timeouts(match) == 0
    sweep_for(fake_clock, 1)
    assert timeouts(match) == 1
    assert list(all_discrepancies()) == []


def test_restart_after_restart_gives_one_grace_period(fake_clock, match):
    for _ in range(5):
        sweep_for(fake_clock, 2)
        fake_clock.advance(60)
        clocks.sweep()
    match.refresh_from_db()
    assert match.deadline - fake_clock.now == (8 + 15) * 1000


def test_no_clock_runs_while_every_web_process_is_down(fake_clock, match):
    outages.record_web_heartbeat()
    sweep_for(fake_clock, 100)
    outages.record_web_heartbeat()
    clocks.sweep()
    match.refresh_from_db()
    assert (timeouts(match), match.deadline - fake_clock.now) == (0, (6 + 15) * 1000)


def test_no_outage_is_credited_for_the_time_that_the_server_was_idle(fake_clock, match):
    control.pause(match)
    clocks.sweep()
    assert not ProcessHeartbeat.objects.exists()
    fake_clock.advance(3600)
    control.resume(match)
    sweep_for(fake_clock, 10)
    assert timeouts(match) == 1


def test_the_first_sweep_after_idling_does_not_wait_for_a_web_heartbeat(fake_clock, match):
    outages.record_web_heartbeat()
    control.pause(match)
    clocks.sweep()
    fake_clock.advance(3600)
    bots = make_match(["basic"] * 4, bot_seconds=0)
    clocks.sweep()
    assert store.load(bots.pk).seq > bots.seq


def test_play_that_begins_with_no_clock_worker_gets_its_time_back(fake_clock, players):
    match = make_match(players, opening_lead_seconds=10)
    get_ready(match)
    for _ in range(60):
        outages.record_web_heartbeat()
        fake_clock.advance(1)
    clocks.sweep()
    match.refresh_from_db()
    assert (timeouts(match), match.deadline - fake_clock.now) == (0, (10 + 15) * 1000)


def test_a_sweep_that_is_frozen_halfway_credits_the_outage(fake_clock, match, monkeypatch):
    make_match(["basic"] * 4, bot_seconds=0.5)
    advance = clocks.advance
    monkeypatch.setattr(clocks, "advance", lambda match_id: (advance(match_id), fake_clock.advance(60)))
    sweep_for(fake_clock, 1)
    match.refresh_from_db()
    assert match.deadline - fake_clock.now == (9 + 15) * 1000


def test_one_broken_table_does_not_stop_the_sweep(fake_clock, match, caplog):
    Match.objects.create(host="test", deadline=1)
    sweep_for(fake_clock, 10)
    assert timeouts(match) == 1
    assert "could not be moved on" in caplog.text


@pytest.mark.parametrize("tables", [0, 3])
def test_a_sweep_asks_once_for_each_table_that_is_due(fake_clock, match, tables):
    for _ in range(tables):
        make_match(["basic"] * 4, bot_seconds=0.5)
    fake_clock.advance(0.5)
    with CaptureQueriesContext(connection) as queries:
        clocks.sweep()
    assert sum("deadline <=" in query["sql"] for query in queries) == 1 + tables
    assert not clocks.any_due()


def race(*calls):
    return at_once(*calls, expecting=Exception)


def mover(match, command_id):
    table = store.load(match.pk)
    seat = table.awaited[0]
    command = Message(id=command_id, seq=table.seq, **sensible_move(table, seat))
    return lambda: commands.submit(match.pk, table.players[seat], command)


@pytest.fixture
def slow_to_decide(monkeypatch):
    """Holds each racer after it has read the match, until the other has too or cannot."""
    both_have_read = threading.Barrier(2)

    def hold(*, keep_lock):
        def read(match_id, *, lock):
            head = head_of(match_id, lock=lock and keep_lock)
            with suppress(threading.BrokenBarrierError):
                both_have_read.wait(0.3 if keep_lock else 10)
            return head

        monkeypatch.setattr("games.store.writing.head_of", read)

    return hold


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_a_sweep_passes_by_a_table_that_another_process_holds(self, fake_clock, match, players):
        if connection.vendor != "postgresql":
            pytest.skip("SQLite has one process, and no row locks")
        other = make_match(players, opening_lead_seconds=10)
        get_ready(other)
        sweep_for(fake_clock, 9)
        fake_clock.advance(1)
        with transaction.atomic():
            head_of(match.pk, lock=True)
            assert race(clocks.sweep, clocks.sweep) == [None, None]
        assert (timeouts(match), timeouts(other)) == (0, 1)
        assert race(clocks.sweep, clocks.sweep) == [None, None]
        assert (timeouts(match), timeouts(other)) == (1, 1)

    def test_of_two_moves_one_wins(self, match, slow_to_decide):
        racers = mover(match, "one"), mover(match, "two")
        slow_to_decide(keep_lock=True)
        assert sorted(answer.get("code", "ack") for answer in race(*racers)) == ["ack", "stale"]
        assert len(store.load(match.pk).hand.plays) == 1

    @pytest.mark.parametrize("move_first", [True, False])
    def test_a_move_and_its_timeout_give_one_of_the_two(self, fake_clock, match, slow_to_decide, move_first):
        play_moves(match, 1)
        before = store.load(match.pk).seq
        fake_clock.advance(10)
        racers = [mover(match, "late"), lambda: clocks.advance(match.pk)]
        slow_to_decide(keep_lock=True)
        (answer,) = filter(None, race(*(racers if move_first else reversed(racers))))
        (record,) = store.records_of(match.pk, before + 1)
        assert (answer.get("code"), record.auto) in [(None, None), ("stale", "timeout")]

    @pytest.mark.parametrize("rival", ["move", "timeout"])
    def test_control_without_the_lock_both_decide(self, fake_clock, match, slow_to_decide, rival):
        if connection.vendor != "postgresql":
            pytest.skip("SQLite runs one transaction at a time, so there is no lock to take away")
        fake_clock.advance(10)
        racers = (
            mover(match, "one"),
            mover(match, "two") if rival == "move" else lambda: clocks.advance(match.pk),
        )
        slow_to_decide(keep_lock=False)
        assert any("duplicate key" in str(outcome) for outcome in race(*racers))
