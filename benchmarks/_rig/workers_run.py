"""Timeouts while clock workers fail, judged from the stored events. Import after Django is set up."""

import random
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import psutil
from django.db import transaction

from accounts.people import create_players
from benchmarks._rig.site import ManagedProcess, Site
from core.sql import execute, fetch
from games import clock, store
from games.engine.rules import make_rules
from games.flow import fold
from games.flow.messages import Message
from games.flow.settings import TableSettings
from games.flow.timers import next_deadline
from games.models import Event
from games.players import player_id
from games.services import commands
from games.services.matches import create_match

_SETTINGS = TableSettings(
    turn_seconds=2, opening_lead_seconds=2, timeouts_before_autopilot=1000, away_seconds=1000
)
_FAULT_SECONDS, _BARRED_SECONDS = 8, 0.6
# A frozen worker's table waits until PostgreSQL ends its transaction. No other table may.
_LATE_MS, _LATE_IF_HELD_MS = 2000, 5000


def time_out_through_faults(site: Site, tables: int) -> list[str]:
    match_ids = []
    for _ in range(tables):
        match_ids.append(_open_table())
        time.sleep(_SETTINGS.turn_seconds / tables)  # So that some table is always nearly due.
    held: set[int] = set()
    for name in ("clock1", "clock2"):
        with _frozen_holding_a_table(site.processes[name], held):
            time.sleep(_FAULT_SECONDS)
    for name in ("clock1", "clock2"):
        with _frozen_holding_a_table(site.processes[name], held):
            site.processes[name].kill()
        site.processes[name].start()
        time.sleep(_FAULT_SECONDS / 2)
    delays = {match_id: list(_delays(match_id)) for match_id in match_ids}
    free = max(max(each) for match_id, each in delays.items() if match_id not in held)
    worst_held = max(max(delays[match_id]) for match_id in held)
    early = sum(delay < 0 for each in delays.values() for delay in each)
    print(
        f"{sum(len(each) - 1 for each in delays.values())} timeouts at {tables} tables: "
        f"{early} before their time or twice; the latest was {free} ms late, "
        f"and {worst_held} ms at a table that a frozen worker held"
    )
    failures = {
        "a timeout fired early, or twice": early,
        "a timeout was late or missed": free > _LATE_MS or worst_held > _LATE_IF_HELD_MS,
        "the clocks stopped": Event.objects.filter(type="OutageCredited").exists(),
    }
    return [failure for failure, happened in failures.items() if happened]


def _open_table() -> int:
    people = create_players(["East", "North", "West", "South"])
    match = create_match(people, make_rules(), _SETTINGS, host="casual")
    for person in people:
        commands.submit(match.pk, player_id(person), Message(type="ready", id="ready"))
    return match.pk


@contextmanager
def _frozen_holding_a_table(worker: ManagedProcess, held: set[int]) -> Iterator[None]:
    """Writing events is barred for a moment, until both workers wait to, each with its table locked."""
    give_up = time.monotonic() + 120
    while time.monotonic() < give_up:
        time.sleep(random.uniform(1, 2))
        with ExitStack() as freezing:
            with transaction.atomic():
                execute("LOCK TABLE games_event IN SHARE MODE", [])
                time.sleep(_BARRED_SECONDS)
                waiting = "SELECT 1 FROM pg_locks WHERE relation = 'games_event'::regclass AND NOT granted"
                if len(fetch(waiting, [])) < 2:
                    continue
                worker.process.suspend()
                freezing.callback(_thaw, worker.process)
            if locked := _tables_held_for_a_while():
                held |= locked
                yield
                return
    raise TimeoutError("The worker was never caught holding a table.")


def _thaw(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.resume()


def _tables_held_for_a_while() -> set[int]:
    """For longer than a running process holds one."""
    free = "SELECT id FROM games_match FOR SHARE SKIP LOCKED"
    looks = []
    for _ in range(3):
        time.sleep(0.2)
        looks.append({pk for (pk,) in fetch(f"SELECT id FROM games_match WHERE id NOT IN ({free})", [])})
    return set.intersection(*looks)


def _delays(match_id: int) -> Iterator[int]:
    """How long after its deadline each timeout came, and then how overdue the next one is."""
    now = clock.now()
    first, *others = store.records_of(match_id)
    state = fold.apply(None, first)
    for record in others:
        if record.auto == "timeout":
            yield record.at - (next_deadline(state) or 0)
        state = fold.apply(state, record)
    yield max(0, now - (next_deadline(state) or now))
