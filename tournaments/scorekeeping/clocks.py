"""The clock of a table with real cards: its round's, with a referee's pauses and added minutes.

Callers that change one must hold the tournament's lock.
"""

from copy import copy
from datetime import datetime, timedelta

from games.clock import lead, moment
from tournaments.models import Pairing, Round
from tournaments.scorekeeping.models import TableClock


def pause(pairing: Pairing) -> None:
    clock = _clock_of(pairing)
    clock.paused_at = clock.paused_at or moment()
    clock.save()


def resume(pairing: Pairing) -> None:
    clock = _clock_of(pairing)
    if clock.paused_at:
        clock.extra += _lost_since(clock.paused_at, pairing.round, moment())
        clock.paused_at = None
        clock.save()


def add_minutes(pairing: Pairing, minutes: int) -> None:
    clock = _clock_of(pairing)
    clock.extra += timedelta(minutes=minutes)
    clock.save()


def is_paused(pairing: Pairing) -> bool:
    return _clock_of(pairing).paused_at is not None


def clocks_of(round: Round) -> dict[int, TableClock]:
    """By pairing, for the few tables that have a clock of their own."""
    return {clock.pairing_id: clock for clock in TableClock.objects.filter(pairing__round=round)}


def round_at_table(pairing: Pairing) -> Round:
    """The round with this table's time left, and paused if the table is. Never to be saved."""
    clock, round, now = _clock_of(pairing), copy(pairing.round), moment()
    # The hall's clock runs for the longest of the round's stages.
    whole, own = round.minutes, pairing.settings.minutes
    round.stage_numbers = [pairing.stage_number]
    if round.ends_at and whole:
        round.ends_at = round.ends_at - timedelta(minutes=whole - own) if own else None
    if round.ends_at:
        round.ends_at += clock.extra
        if clock.paused_at:
            round.ends_at += _lost_since(clock.paused_at, round, now)
    if clock.paused_at:
        round.paused_at = round.paused_at or now
    return round


def _clock_of(pairing: Pairing) -> TableClock:
    return TableClock.objects.filter(pairing=pairing).first() or TableClock(pairing_id=pairing.pk)


def _lost_since(start: datetime, round: Round, now: datetime) -> timedelta:
    """How long the round's clock has run. A pause of the whole round gives its own time back."""
    changes = round.tournament.decisions.filter(kind__in=("paused", "resumed"), detail__round=round.number)
    lost, running_since = timedelta(), start
    is_running = True
    for kind, at in changes.order_by("pk").values_list("kind", "at"):
        is_running, then = kind == "resumed", max(at + timedelta(milliseconds=lead()), start)
        if is_running:
            running_since = then
        else:
            lost += then - running_since
    return lost + (now - running_since if is_running else timedelta())
