"""Celery's beat, changed so that it does not wait by the system's clock, and sends no task in vain."""

import time
from collections.abc import Callable
from typing import Any

from celery import beat
from django.db import Error, connection

from config.timekeeping import keep_time
from games.services.clocks import any_due
from games.services.outages import clocks_are_running
from tournaments.referee.services.calls import has_stopped_clocks
from tournaments.services.schedule import has_work

# By name in CELERY_BEAT_SCHEDULE. Asking costs a small part of what a task does.
_ONLY_IF: dict[str, Callable[[], bool]] = {
    "sweep": any_due,
    "heartbeat": clocks_are_running,
    "tick": has_work,
    "calls": has_stopped_clocks,
}


class SteadyScheduler(beat.Scheduler):
    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        self._due_at = dict.fromkeys(self.schedule, 0.0)

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Sends what is due, and returns the seconds to wait."""
        now = time.monotonic()
        for name, entry in self.schedule.items():
            if self._due_at[name] <= now:
                # At whole multiples of its period, so that one waking serves several entries.
                period = self.app.conf.beat_schedule[name]["schedule"]
                self._due_at[name] = (now // period + 1) * period
                if _is_wanted(name):
                    self.apply_entry(entry, producer=self.producer)
                elif name == "heartbeat":
                    # With no clock running, an idle server need wake only once a second.
                    self._due_at["sweep"] = self._due_at[name]
        return max(0.0, min(self._due_at.values()) - time.monotonic())


def _is_wanted(name: str) -> bool:
    try:
        keep_time()
        return name not in _ONLY_IF or _ONLY_IF[name]()
    except Error:
        connection.close()
        return False
