"""Checking everything that is stored against the event streams."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from core.append_only import missing_triggers
from games.flow.audit import Discrepancy, audit
from games.flow.state import MatchState
from games.flow.summary import summarise
from games.flow.timers import next_deadline
from games.models import Match

# Given a match and its replayed state, says what the host has stored about it that differs.
Check: TypeAlias = Callable[[Match, MatchState], Iterable[str]]

_checks: list[Check] = []
_site_checks: list[Callable[[], Iterable[str]]] = []


def register_check(check: Check) -> None:
    _checks.append(check)


def register_site_check(check: Callable[[], Iterable[str]]) -> None:
    """For what a host stores that belongs to no one match."""
    _site_checks.append(check)


def all_discrepancies() -> Iterator[str]:
    for name in missing_triggers():
        yield f"the trigger {name} is missing"
    for match_id in list(Match.objects.order_by("pk").values_list("pk", flat=True)):
        yield from discrepancies_of(match_id)
    for check in _site_checks:
        yield from check()


def discrepancies_of(match_id: int) -> list[str]:
    """Takes no lock, so that it can run during play: a match that moves meanwhile is looked at again."""
    while True:
        match = Match.objects.get(pk=match_id)
        found = [f"match {match.key}: {what}" for what in _differences(match)]
        if not found or Match.objects.filter(pk=match_id, seq=match.seq).exists():
            return found


def _differences(match: Match) -> Iterator[str]:
    rows = list(
        match.events.order_by("number").values_list("body", "hash", "number", "stream", "seq", "type")
    )
    try:
        state, records = audit(row[:2] for row in rows)
    except Discrepancy as discrepancy:
        yield str(discrepancy)
        return
    for record, row in zip(records, rows, strict=True):
        if (record.number, record.stream, record.seq, record.type) != row[2:]:
            yield f"event {record.number}: its columns differ from its text"
    seated = match.seats.values_list("user__public_id", flat=True)
    compared = {
        "seq": (match.seq, state.seq),
        "last hash": (match.last_hash, state.hash),
        "status": (match.status, state.status),
        "deadline": (match.deadline, next_deadline(state)),
        "summary": (match.summary, summarise(state)),
        "seating": (
            [public_id and public_id.hex for public_id in seated],
            [seat.player if seat.is_person else None for seat in state.seats],
        ),
    }
    for name, (stored, replayed) in compared.items():
        if stored != replayed:
            yield f"its stored {name} is {stored}, but its events give {replayed}"
    for check in _checks:
        yield from check(match, state)
