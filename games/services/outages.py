"""Noticing that the server was down, and giving that time back to the tables.

Heartbeats are stored only while clocks are running, so an idle server writes nothing.
"""

from contextlib import AbstractContextManager, nullcontext

from django.core.cache import caches
from django.db import connection, transaction

from core.sql import execute, fetch
from games import clock, store
from games.flow.events import OutageCredited
from games.flow.records import parse
from games.models import Event, Match, ProcessHeartbeat, Seat
from games.selectors import LIVE
from games.signals import outage_credited

HEARTBEAT_MS = 1000
# A longer gap between heartbeats means that the process was down.
OUTAGE_MS = 4000
_GRACE_MS = 15_000
_SWEEP, _WEB = ProcessHeartbeat.Process.SWEEP.value, ProcessHeartbeat.Process.WEB.value
_PULSE = "sweep"
_ADD = "INSERT INTO games_pulse (id, at) VALUES (%s, %s)"


def clocks_are_running() -> bool:
    """Whether anybody could lose by an outage. An empty casual room has a deadline, but nobody waits."""
    [(running,)] = fetch(
        "SELECT EXISTS (SELECT 1 FROM games_seat WHERE heard_at IS NOT NULL) OR EXISTS (SELECT 1"
        " FROM games_match WHERE deadline IS NOT NULL AND (host <> 'casual' OR status <> 'waiting'))",
        [],
    )
    return bool(running)


def check_in() -> bool:
    """For a sweep, each second. Credits any outage, and says whether it may act on deadlines."""
    if not clocks_are_running():
        if _SWEEP in heartbeats():
            ProcessHeartbeat.objects.filter(pk=_SWEEP).delete()
    elif clock.now() - _heartbeats_in_play().get(_WEB, clock.now()) > OUTAGE_MS:
        return False  # Nobody can move. The sweep's heartbeat stops too, so this time is credited later.
    else:
        credit_outage()
    caches["shared"].set(_PULSE, clock.now(), None)
    return True


def sweep_age() -> int | None:
    """Milliseconds since a sweep last checked in, in play or not. None if none is known to have."""
    last: int | None = caches["shared"].get(_PULSE)
    return None if last is None else max(0, clock.now() - last)


def record_web_heartbeat() -> None:
    """Tells the sweep, which may be in another process, that players have a server to reach."""
    if clocks_are_running():
        _heartbeats_in_play()  # If no clock worker is up as play begins, the outage counts from now.
        with _turn_to_write():
            execute(f"{_ADD} ON CONFLICT (id) DO UPDATE SET at = excluded.at", [_WEB, clock.now()])


def heartbeats() -> dict[int, int]:
    """By process. The sweep has one only while clocks are running."""
    return dict(fetch("SELECT id, at FROM games_pulse", []))


def start_up(*, alone: bool) -> None:
    """For a server that is starting. If it is `alone`, there has been an outage, however short."""
    clock.never_before(last_moment_of_play())
    if clocks_are_running():
        credit_outage(restarted=alone)


def last_moment_of_play() -> int:
    """What the site's clock must not be behind, or live tables would stand still. 0 if there are none."""
    if not Match.objects.filter(status__in=LIVE).exists():
        return 0
    return max(_last_event_at(), heartbeats().get(_SWEEP, 0))


def credit_outage(*, restarted: bool = False) -> None:
    """Gives every live table the time since the last sweep, if that was long ago, and a grace period."""
    last, now = _heartbeats_in_play()[_SWEEP], clock.now()
    if restarted or now - last > OUTAGE_MS:
        _credit(last)
    elif now - last >= HEARTBEAT_MS:
        with _turn_to_write():
            _move_sweep_heartbeat(last, clock.now())


def _turn_to_write() -> AbstractContextManager[object]:
    """On SQLite only transactions queue, and a busy hall could keep a lone statement out for seconds.

    On PostgreSQL a heartbeat is a lone statement, so that a process that freezes holds no lock.
    """
    return transaction.atomic() if connection.vendor == "sqlite" else nullcontext()


def _heartbeats_in_play() -> dict[int, int]:
    if _SWEEP not in (beats := heartbeats()):
        # Clocks have only just begun to run, and an event started them. No heartbeat was due before it.
        began = _last_event_at()
        ProcessHeartbeat.objects.filter(pk=_WEB, at__lt=began).update(at=began)
        execute(f"{_ADD} ON CONFLICT DO NOTHING", [_SWEEP, began])
        return {_SWEEP: began} | heartbeats()
    return beats


def _last_event_at() -> int:
    latest = Event.objects.values_list("body", "hash").last()
    return parse(*latest).at if latest else clock.now()


def _move_sweep_heartbeat(last: int, now: int) -> bool:
    """Compare-and-swap: of several workers, only one moves it on from `last`."""
    return bool(ProcessHeartbeat.objects.filter(pk=_SWEEP, at=last).update(at=now))


@transaction.atomic
def _credit(last: int) -> None:
    # One moment for all, so that the tables of a round stay level with it. The grace covers the time taken.
    now = clock.now()
    if not _move_sweep_heartbeat(last, now):
        return
    credits = {}
    for match_id in Match.objects.filter(status__in=LIVE).order_by("pk").values_list("pk", flat=True):
        with store.appending(match_id) as pending:
            state = pending.state
            if not state.pause and not state.is_over:
                went_down = max(last, state.created_at)
                # Restarts in quick succession refill the grace period, and do not add to it.
                grace_left = min(_GRACE_MS, max(0, state.grace_until - state.table_time(went_down)))
                pending.add(OutageCredited(max(0, now - went_down), _GRACE_MS - grace_left))
                credits[match_id] = pending.state.stopped_ms - state.stopped_ms
    outage_credited.send(Match, credits=credits)
    Seat.objects.filter(heard_at__isnull=False).update(heard_at=clock.now())
    ProcessHeartbeat.objects.filter(pk=_SWEEP).update(at=clock.now())
