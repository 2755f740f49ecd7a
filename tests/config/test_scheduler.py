import os
import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.actors import SYSTEM
from config.celery import app
from config.scheduler import SteadyScheduler
from config.timekeeping import Timekeeper
from games.services import clocks, outages
from tests.support.tables import make_match
from tests.support.tournaments import make_tournament
from tournaments.services.draws import draw_round
from tournaments.services.rounds import schedule_round


@pytest.fixture
def sent_in_a_minute(monkeypatch):
    """By entry, with a time of day that never moves."""

    def run():
        sent, waited, stopped = [], [600.0], app.now()
        with monkeypatch.context() as patch:
            patch.setattr(app, "now", lambda: stopped)
            patch.setattr(time, "monotonic", lambda: sum(waited))
            patch.setattr(SteadyScheduler, "producer", None)
            patch.setattr(SteadyScheduler, "apply_entry", lambda _, entry, producer: sent.append(entry.name))
            scheduler = SteadyScheduler(app)
            while sum(waited) < 660:
                waited.append(scheduler.tick())
        return {name: sent.count(name) for name in sent}

    return run


@pytest.fixture
def tomorrows_round(club, players):
    make_match([players[0], None, None, None], host="casual", casual=True)
    round = draw_round(make_tournament(club, 4), by=SYSTEM)
    return schedule_round(round, timezone.now() + timedelta(days=1), by=SYSTEM)


@pytest.mark.slow
def test_tasks_are_sent_only_when_there_is_work(sent_in_a_minute, tomorrows_round):
    idle = {"pulse": 30, "warm": 2, "back up": 3}
    assert sent_in_a_minute() == idle
    make_match(["basic"] * 4, bot_seconds=0)
    schedule_round(tomorrows_round, timezone.now(), by=SYSTEM)
    assert sent_in_a_minute() == idle | {"sweep": 240, "heartbeat": 60, "tick": 60}


def test_an_idle_server_writes_nothing_and_is_seen_to_sweep(tomorrows_round, fake_clock):
    Timekeeper("boot").keep_time()
    with CaptureQueriesContext(connection) as queries:
        for _ in range(3):
            fake_clock.advance(60)
            Timekeeper("boot").keep_time()
            outages.record_web_heartbeat()
            clocks.sweep()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert outages.sweep_age() == 0


@pytest.mark.slow
def test_celerys_own_command_runs_in_a_checkout_that_is_not_installed(settings, tmp_path):
    environment = os.environ | {"GUANDAN_DATA_DIR": str(tmp_path), "PYTHONPATH": ""}
    # -P leaves the working directory off the import path, as the `celery` script does.
    command = [sys.executable, "-P", "-m", "celery", "-A", "config", "report"]
    done = subprocess.run(command, cwd=settings.BASE_DIR, env=environment, capture_output=True, check=False)
    assert b"games.sweep" in done.stdout, done.stderr


@pytest.mark.slow
def test_our_celery_command_imports_nothing_from_the_working_directory(settings, tmp_path):
    for name in ("config", "core", "games", "django", "kombu", "celeryconfig"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('a stray file was imported')")
    environment = os.environ | {"GUANDAN_DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": ""}
    command = [sys.executable, settings.BASE_DIR / "manage.py", "celery", "report"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=False)
    assert (done.returncode, b"games.sweep" in done.stdout) == (0, True), done.stderr
