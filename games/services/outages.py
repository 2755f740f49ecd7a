"""Noticing that the server was down, and giving that time back to the tables."""

from django.db import transaction

from games import clock, store
from games.flow.events import OutageCredited
from games.models import Match, ProcessHeartbeat, Seat
from games.selectors import LIVE
from games.signals import outage_credited

HEARTBEAT_MS = 1000
# A longer gap between heartbeats means that the process was down.
_OUTAGE_MS = 4000
_GRACE_MS = 15_000


@transaction.atomic
def record_heartbeat(process: ProcessHeartbeat.Process) -> None:
    """A transaction, so that on SQLite the time is read after the wait for the lock."""
    if not ProcessHeartbeat.objects.filter(pk=process).update(at=clock.now()):
        ProcessHeartbeat.objects.get_or_create(pk=process, defaults={"at": clock.now()})


def heartbeat_age(process: ProcessHeartbeat.Process) -> int | None:
    """Milliseconds since the process's last heartbeat, or None if it has never run."""
    last = _last_heartbeat(process)
    return None if last is None else clock.now() - last


def is_down(process: ProcessHeartbeat.Process) -> bool:
    return (heartbeat_age(process) or 0) > _OUTAGE_MS


def start_up(*, alone: bool) -> None:
    """For a server that is starting. If it is `alone`, there has been an outage, however short."""
    if Match.objects.filter(status__in=LIVE).exists():
        clock.never_before(_last_heartbeat(ProcessHeartbeat.Process.SWEEP) or 0)
    credit_outage(restarted=alone)


def credit_outage(*, restarted: bool = False) -> None:
    """Gives every live table the time since the last sweep, if that was long ago, and a grace period."""
    last = _last_heartbeat(ProcessHeartbeat.Process.SWEEP)
    if last is not None and (restarted or clock.now() - last > _OUTAGE_MS):
        _credit(last)
    elif last is None or abs(clock.now() - last) >= HEARTBEAT_MS:
        record_heartbeat(ProcessHeartbeat.Process.SWEEP)


def _last_heartbeat(process: ProcessHeartbeat.Process) -> int | None:
    return ProcessHeartbeat.objects.filter(pk=process).values_list("at", flat=True).first()


@transaction.atomic
def _credit(last: int) -> None:
    # Compare-and-swap: only the sweeper that updates the heartbeat credits the outage.
    if not ProcessHeartbeat.objects.filter(pk=ProcessHeartbeat.Process.SWEEP, at=last).update(at=clock.now()):
        return
    for match_id in Match.objects.filter(status__in=LIVE).order_by("pk").values_list("pk", flat=True):
        with store.appending(match_id) as pending:
            state = pending.state
            if not state.pause and not state.is_over:
                went_down = max(last, state.created_at)
                # Restarts in quick succession refill the grace period, and do not add to it.
                grace_left = min(_GRACE_MS, max(0, state.grace_until - state.table_time(went_down)))
                pending.add(OutageCredited(pending.at - went_down, _GRACE_MS - grace_left))
    outage_credited.send(Match, milliseconds=clock.now() - last + _GRACE_MS)
    Seat.objects.filter(heard_at__isnull=False).update(heard_at=clock.now())
    record_heartbeat(ProcessHeartbeat.Process.SWEEP)
