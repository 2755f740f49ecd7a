import threading
from contextlib import suppress

import pytest
from django.db import IntegrityError, connection

from accounts.actors import SYSTEM
from core.errors import Refused
from games.services import control
from tests.support.elsewhere import at_once
from tests.support.tables import RULING
from tests.support.tournaments import (
    make_tournament,
    open_tables,
    start_next_round,
    win_for,
)
from tournaments.models import Pairing, ResultRecord, Round
from tournaments.services import (
    _course,
    changes,
    draws,
    results,
)
from tournaments.services.schedule import run_due

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(
        connection.vendor != "postgresql", reason="SQLite lets only one transaction write at a time"
    ),
]


def together(*jobs):
    return at_once(*jobs, expecting=(Refused, IntegrityError))


@pytest.fixture(params=["guarded", "control"])
def race_at(request, monkeypatch):
    """Has two threads meet before and after a step, if the lock lets them. The control has no lock."""

    def arrange(module, name):
        guarded = request.param == "guarded"
        barrier, step = threading.Barrier(2, timeout=0.3 if guarded else 30), getattr(module, name)

        def meet():
            with suppress(threading.BrokenBarrierError):
                barrier.wait()

        def between_meetings(*args):
            meet()
            try:
                return step(*args)
            finally:
                if module is _course:
                    meet()

        monkeypatch.setattr(module, name, between_meetings)
        if not guarded:
            monkeypatch.setattr(changes, "touch", lambda pk: None)
        return guarded

    return arrange


def test_two_draws_of_one_round(club, race_at):
    tournament = make_tournament(club, 4)
    guarded = race_at(draws, "_store")
    outcomes = together(*[lambda: draws.draw_round(tournament, by=SYSTEM)] * 2)
    (loser,) = [outcome for outcome in outcomes if not isinstance(outcome, Round)]
    # Without the lock both pass the check, and only the database's constraint stops the second.
    assert loser.code == "already_drawn" if guarded else isinstance(loser, IntegrityError)
    assert (Round.objects.count(), Pairing.objects.count()) == (1, 2)


@pytest.mark.parametrize("online", [False, True])
def test_the_last_two_results_of_a_round(club, race_at, online):
    tournament = make_tournament(club, 4, break_seconds=0, is_online=online, bots=online)
    first, second = open_tables(start_next_round(tournament))
    guarded = race_at(_course, "note_completion")

    def finish(pairing):
        if online:
            return control.set_result(pairing.match, ("5", "2"), 0, RULING)
        return results.record_result(pairing, win_for(0), by=SYSTEM)

    together(lambda: finish(first), lambda: finish(second))
    assert ResultRecord.objects.count() == 2
    # Without the lock each sees the other's table still open, and the round never moves on.
    assert (Round.objects.get().completed_at is not None) == guarded
    together(run_due, run_due)
    assert tournament.decisions.filter(kind="started").count() == (2 if guarded else 1)
