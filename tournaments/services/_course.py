"""Steps in a tournament's course that several services take. All need the tournament's lock."""

from dataclasses import asdict

from django.utils import timezone

from accounts.actors import Actor
from games import clock
from tournaments.formats.state import Settled
from tournaments.models import Round, Tournament
from tournaments.selectors.pairings import unfinished
from tournaments.selectors.tournaments import drawn_stages
from tournaments.services.changes import log


def note_completion(tournament: Tournament, round: Round) -> None:
    """Stamps a round whose last result has come in."""
    if round.completed_at is None and not unfinished(round).exists():
        round.completed_at, round.paused_at = timezone.now(), None
        round.save(update_fields=["completed_at", "paused_at"])
        advance_soon(tournament)


def advance_soon(tournament: Tournament, *, wanted: bool = True) -> None:
    """Where rounds follow by themselves, has the periodic task draw the next."""
    automatic = wanted and tournament.break_seconds is not None and not tournament.is_cancelled
    tournament.advance_at = clock.moment() if automatic else None
    tournament.save(update_fields=["advance_at"])


def discard(tournament: Tournament, round: Round, by: Actor) -> None:
    """Deletes a round that has not started, and what its draw settled about its stages."""
    log(tournament, "draw_discarded", by, round=round.number)
    round.delete()
    forget_undrawn_stages(tournament)


def forget_undrawn_stages(tournament: Tournament) -> None:
    undrawn = tournament.stages.exclude(number__in=drawn_stages(tournament))
    undrawn.update(**asdict(Settled()))


def finish(tournament: Tournament, by: Actor) -> None:
    tournament.status, tournament.finished_at = Tournament.Status.FINISHED, timezone.now()
    tournament.advance_at = None
    tournament.save(update_fields=["status", "finished_at", "advance_at"])
    log(tournament, "finished", by)


def reopen(tournament: Tournament, by: Actor) -> None:
    if tournament.status == Tournament.Status.FINISHED and not tournament.is_cancelled:
        tournament.status, tournament.finished_at = Tournament.Status.RUNNING, None
        tournament.save(update_fields=["status", "finished_at"])
        log(tournament, "reopened", by)
        advance_soon(tournament)
