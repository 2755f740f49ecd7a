"""The site's clock, while the system's is set."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actors import SYSTEM
from accounts.models import WrongCode
from config.timekeeping import Timekeeper
from games import clock
from games.models import ClockOrigin, ProcessHeartbeat
from tests.support.tables import make_match
from tests.support.tournaments import make_tournament
from tournaments.services.draws import draw_round
from tournaments.services.rounds import schedule_round, start_round

HOUR = 3_600_000


@pytest.fixture
def set_system_clock(monkeypatch):
    """Takes the milliseconds by which it is to be wrong."""
    true_ns, true_now = time.time_ns, timezone.now
    monkeypatch.setattr(clock, "_origin", clock.origin())
    monkeypatch.setattr("axes.handlers.proxy.now", lambda: timezone.now())

    def set_wrong_by(milliseconds):
        monkeypatch.setattr(time, "time_ns", lambda: true_ns() + milliseconds * 10**6)
        monkeypatch.setattr(timezone, "now", lambda: true_now() + timedelta(milliseconds=milliseconds))

    return set_wrong_by


def start_process(boot="one"):
    clock.set_lead(0)
    keeper = Timekeeper(boot)
    keeper.keep_time()
    return keeper


def minutes_since(then):
    return round((clock.now() - then) / 60_000)


@pytest.mark.parametrize("step", [-HOUR, HOUR])
@pytest.mark.parametrize("boot", ["one", "after the machine was off"])
@pytest.mark.slow
def test_a_round_keeps_its_time_through_a_step_and_a_restart(club, set_system_clock, step, boot):
    tournament = make_tournament(club, 4, match_minutes=30)
    round_ = start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    keeper, began = start_process(), clock.now()
    set_system_clock(step)
    keeper.keep_time()
    assert (minutes_since(began), round(round_.seconds_left / 60)) == (0, 30)
    start_process(boot)
    assert (minutes_since(began), round(round_.seconds_left / 60)) == (0, 30)


@pytest.mark.parametrize("boot", ["one", "after the machine was off"])
def test_a_clock_set_back_while_nothing_ran_does_not_stop_the_tables(players, set_system_clock, boot):
    start_process()
    began = clock.now()
    make_match(players)
    set_system_clock(-HOUR)
    start_process(boot)
    assert 0 <= clock.now() - began < 60_000


def test_with_nothing_in_play_it_goes_back_to_the_systems_time(db, set_system_clock):
    keeper, began = start_process(), clock.now()
    ProcessHeartbeat.objects.create(pk=ProcessHeartbeat.Process.WEB, at=began)
    set_system_clock(-HOUR)
    keeper.keep_time()
    assert (minutes_since(began), clock.lead(), ClockOrigin.objects.get().origin) == (-60, 0, clock.origin())
    assert ProcessHeartbeat.objects.get().at <= clock.now()


def test_of_two_machines_the_later_time_wins(players, set_system_clock):
    began = clock.now()
    make_match(players)
    start_process()
    ProcessHeartbeat.objects.create(pk=ProcessHeartbeat.Process.SWEEP, at=began + HOUR)
    start_process()
    assert minutes_since(began) == 60


@pytest.mark.parametrize(("starts_in", "then_in"), [(5, 5), (120, 180)])
def test_a_break_keeps_its_length_and_a_time_of_day_stays(club, set_system_clock, starts_in, then_in):
    round_ = draw_round(make_tournament(club, 4, break_seconds=300), by=SYSTEM)
    schedule_round(round_, timezone.now() + timedelta(minutes=starts_in), by=SYSTEM)
    keeper = start_process()
    set_system_clock(-HOUR)
    keeper.keep_time()
    start_process()
    round_.refresh_from_db()
    assert round((round_.starts_at - timezone.now()) / timedelta(minutes=1)) == then_in


@pytest.mark.parametrize(("tables", "is_off"), [(0, False), (1, False), (0, True)])
def test_a_lockout_ends_on_time_when_the_clock_is_set_back(client, players, set_system_clock, tables, is_off):
    def guess():
        return client.post("/login/", {"username": "nobody", "password": "guess"}).status_code

    for _ in range(tables):
        make_match(players)
    keeper = start_process()
    assert [guess() for _ in range(5)][-1] == 429
    WrongCode.objects.create()
    set_system_clock(-HOUR)
    if is_off:
        start_process(boot="two")
    else:
        keeper.keep_time()
    assert round((timezone.now() - WrongCode.objects.get().at) / timedelta(minutes=1)) == 0
    for minutes, status in ((14, 429), (16, 200)):
        set_system_clock(-HOUR + minutes * 60_000)
        assert guess() == status
