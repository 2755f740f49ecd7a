"""Keeps this process's copy of the site's clock, `games.clock`, in step with every other's.

The processes of a machine share one origin. Between machines, the later time wins. Once nothing is being
timed, the clock goes back to the system's time.
"""

import secrets
import sys
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from accounts import lockouts
from games import clock
from games.models import ClockOrigin, Match, ProcessHeartbeat
from games.selectors import LIVE
from games.services import outages
from tournaments.services import schedule

_LOOK_EVERY_SECONDS = 2


class Timekeeper:
    def __init__(self, boot: str) -> None:
        self._boot, self._lock = boot, threading.Lock()
        self._lead = 0
        self._looked_at: float | None = None

    def keep_time(self) -> None:
        """Call it often. It asks the database now and then, and at once if the system's clock is set."""
        with self._lock:
            is_recent = self._looked_at and time.monotonic() < self._looked_at + _LOOK_EVERY_SECONDS
            if not is_recent or _differ(clock.lead(), self._lead):
                self._agree()
                self._looked_at, self._lead = time.monotonic(), clock.lead()

    def _agree(self) -> None:
        stored = self._stored()
        clock.set_origin(stored.origin)
        if _differ(clock.lead(), stored.lead):
            schedule.keep_breaks(set_back=timedelta(milliseconds=clock.lead() - stored.lead))
        if _differ(clock.lead(), stored.lead) or self._looked_at is None:
            lockouts.bring_back_to_now()
        if clock.lead() and not (Match.objects.filter(status__in=LIVE).exists() or schedule.is_timing()):
            clock.set_lead(0)
            ProcessHeartbeat.objects.filter(at__gt=clock.now()).update(at=clock.now())
        elif ProcessHeartbeat.Process.SWEEP in (beats := outages.heartbeats()):
            clock.never_before(max(beats.values()))
        if clock.origin() != stored.origin or _differ(clock.lead(), stored.lead):
            unchanged = ClockOrigin.objects.filter(pk=stored.pk, origin=stored.origin)
            unchanged.update(origin=clock.origin(), lead=clock.lead())

    def _stored(self) -> ClockOrigin:
        if self._looked_at is None and not ClockOrigin.objects.filter(boot=self._boot).exists():
            # The machine has been off, so only the system's clock can say for how long.
            clock.set_lead(ClockOrigin.objects.values_list("lead", flat=True).last() or 0)
            clock.never_before(outages.last_moment_of_play())
        own = {"origin": clock.origin(), "lead": clock.lead()}
        return ClockOrigin.objects.get_or_create(boot=self._boot, defaults=own)[0]


def _differ(one: int, other: int) -> bool:
    return abs(one - other) > clock.TOLERANCE_MS


def _this_boot() -> str:
    """Only Linux names it. Elsewhere each process has an origin of its own, as if it were a machine."""
    if sys.platform == "linux":
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return secrets.token_hex(16)


keep_time = Timekeeper(_this_boot()).keep_time


class BeforeEveryTask:
    """For CELERY_TASK_ANNOTATIONS. A task that cannot learn the site's time fails."""

    def annotate_any(self) -> dict[str, Callable[..., None]]:
        return {"before_start": lambda *task_and_arguments: keep_time()}
