"""Locking, opening and closing cases: shared by the services of this package."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone

from core.realtime.live import refresh_pages
from games.models import Match
from tournaments.models import Pairing
from tournaments.referee import registry, selectors
from tournaments.referee.models import Case
from tournaments.referee.pauses import resume_table
from tournaments.scorekeeping.services import release_dispute
from tournaments.services.changes import fresh_pairing, locked_tournament


@contextmanager
def locked_table(pairing: Pairing, also: Q | None = None) -> Iterator[Pairing]:
    """Locks the table's match, any others named, and its tournament. Gives the pairing as it is now."""
    tables = Pairing.objects.filter(Q(pk=pairing.pk) | (also or Q()))
    with locked_tournament(pairing.round.tournament_id, tables=tables) as tournament:
        refresh_table(pairing.pk)
        yield fresh_pairing(tournament, pairing)


@contextmanager
def locked_case(case: Case) -> Iterator[Case]:
    with locked_table(case.pairing):
        yield selectors.cases().get(pk=case.pk)


def refresh_table(pairing_id: int) -> None:
    """Each table has its own push topic, so that a result elsewhere does not reload every player's page."""
    refresh_pages(f"pairing.{pairing_id}")


def create(pairing: Pairing, kind: Case.Kind, **fields: Any) -> Case:
    tournament = pairing.round.tournament
    last = tournament.cases.aggregate(last=Max("number"))["last"] or 0
    return Case.objects.create(tournament=tournament, number=last + 1, pairing=pairing, kind=kind, **fields)


def close(case: Case, status: Case.Status) -> None:
    case.status, case.closed_at = status, timezone.now()
    case.save(update_fields=["status", "closed_at"])
    release_clocks(case)
    if case.pairing.match_id is None and not case.pairing.cases.filter(status__in=Case.OPEN).exists():
        release_dispute(case.pairing)


def decide(case: Case) -> None:
    """Closes the case, and ends whatever pause came of it."""
    close(case, Case.Status.DECIDED)
    if case.kind == Case.Kind.DESERTED:
        resume_table(case.pairing, "deserted")
    if case.rulings.filter(kind__in=registry.pausing_codes()).exists():
        resume_table(case.pairing, "referee")


def release_clocks(case: Case) -> None:
    if case.clocks_restart_at:
        case.clocks_restart_at = None
        case.save(update_fields=["clocks_restart_at"])
        resume_table(case.pairing, "call")


def deal_at(match: Match, event: int) -> int | None:
    """The latest hand that had been dealt by that event."""
    return match.events.filter(number__lte=event).aggregate(deal=Max("stream"))["deal"] or None
