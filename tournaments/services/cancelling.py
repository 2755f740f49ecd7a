"""Putting away a tournament that was called off or made by mistake. Its history cannot be deleted."""

from accounts.actors import Actor
from games.selectors import LIVE
from games.services import control
from tournaments.models import Pairing, Round, Tournament
from tournaments.services.changes import (
    locked_tournament,
    log,
    require_organiser,
    require_uncancelled,
    stale,
    waiting_round,
)
from tournaments.services.tournaments import apply_settings


def cancel_tournament(tournament: Tournament, *, by: Actor) -> Tournament:
    """Stops it and hides it. Online tables close with no result; entries, draws and results stay."""
    live = Pairing.objects.filter(round__tournament=tournament, match__status__in=LIVE)
    with locked_tournament(tournament.pk, tables=live) as tournament:
        require_organiser(tournament, by)
        require_uncancelled(tournament)
        log(tournament, "cancelled", by, visibility=tournament.visibility)
        apply_settings(tournament, {"visibility": Tournament.Visibility.PRIVATE, "signup_open": False}, by)
        waiting_round(tournament).update(starts_at=None)
        tournament.is_cancelled, tournament.status = True, Tournament.Status.FINISHED
        tournament.advance_at = None
        tournament.save(update_fields=["is_cancelled", "status", "advance_at"])
        for pairing in live.select_related("match"):
            assert pairing.match is not None
            control.cancel(pairing.match)
        return tournament


def restore_tournament(tournament: Tournament, *, by: Actor) -> Tournament:
    """Brings it back where it stood, but with sign-up closed and no round set to start by itself."""
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        if not tournament.is_cancelled:
            raise stale()
        tournament.is_cancelled = False
        if tournament.finished_at is None:
            has_begun = tournament.rounds.filter(
                status__in=[Round.Status.STARTED, Round.Status.CLOSED]
            ).exists()
            tournament.status = Tournament.Status.RUNNING if has_begun else Tournament.Status.UPCOMING
        tournament.save(update_fields=["is_cancelled", "status"])
        log(tournament, "restored", by)
        cancelling = tournament.decisions.filter(kind="cancelled").latest("pk")
        apply_settings(tournament, {"visibility": cancelling.detail["visibility"]}, by)
        return tournament
