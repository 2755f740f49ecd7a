"""Noticing that the server was down, and giving that time back to the tables."""

from django.db import transaction
from django.db.models import QuerySet

from core.prepared import prepared
from games import clock, store
from games.flow.events import OutageCredited
from games.models import Match, Pulse, Seat
from games.selectors import LIVE
from games.signals import outage_credited

PULSE_MS = 1000
# A longer gap between pulses means that the part was down.
_OUTAGE_MS = 4000
_GRACE_MS = 15_000


@transaction.atomic
def pulse(part: Pulse.Part) -> None:
    """A transaction, so that on SQLite the time is read after the wait for the lock."""
    if not Pulse.objects.filter(pk=part).update(at=clock.now()):
        Pulse.objects.get_or_create(pk=part, defaults={"at": clock.now()})


def silence_of(part: Pulse.Part) -> int | None:
    """Milliseconds since the part's last pulse, or None if it has never run."""
    last = _last_pulse(part)
    return None if last is None else clock.now() - last


def is_down(part: Pulse.Part) -> bool:
    return (silence_of(part) or 0) > _OUTAGE_MS


def start_up(*, alone: bool) -> None:
    """For a server that is starting. If it is `alone`, there has been an outage, however short."""
    if Match.objects.filter(status__in=LIVE).exists():
        clock.never_before(_last_pulse(Pulse.Part.SWEEP) or 0)
    make_up_for_outage(restarted=alone)


def make_up_for_outage(*, restarted: bool = False) -> None:
    """Gives every live table the time since the last sweep, if that was long ago, and a grace period."""
    last = _last_pulse(Pulse.Part.SWEEP)
    if last is not None and (restarted or clock.now() - last > _OUTAGE_MS):
        _credit(last)
    elif last is None or abs(clock.now() - last) >= PULSE_MS:
        pulse(Pulse.Part.SWEEP)


def _last_pulse(part: Pulse.Part) -> int | None:
    return _pulse_time.first(part.value)


@prepared
def _pulse_time(part: int) -> "QuerySet[Pulse, int]":
    return Pulse.objects.filter(pk=part).values_list("at", flat=True)


@transaction.atomic
def _credit(last: int) -> None:
    # Whoever moves the pulse on does the crediting; a second sweeper waits here and then finds nothing to do.
    if not Pulse.objects.filter(pk=Pulse.Part.SWEEP, at=last).update(at=clock.now()):
        return
    for match_id in Match.objects.filter(status__in=LIVE).order_by("pk").values_list("pk", flat=True):
        with store.appending(match_id) as pending:
            table = pending.table
            if not table.pause and not table.is_over:
                went_down = max(last, table.created_at)
                # Restarts in quick succession top the grace period up, and do not pile it up.
                grace_left = min(_GRACE_MS, max(0, table.grace_until - table.table_time(went_down)))
                pending.add(OutageCredited(pending.at - went_down, _GRACE_MS - grace_left))
    outage_credited.send(Match, milliseconds=clock.now() - last + _GRACE_MS)
    Seat.objects.filter(heard_at__isnull=False).update(heard_at=clock.now())
    pulse(Pulse.Part.SWEEP)
