"""What happens by itself: rounds that start at a set time, or a set break after the last result.

Each is a deadline in the database, checked again under the lock, so it happens once across any restart.
"""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from accounts.actors import SYSTEM
from core.errors import Refused
from tournaments.models import Round, Tournament
from tournaments.selectors.progress import has_rounds_left
from tournaments.services import _course
from tournaments.services.changes import locked_tournament, log
from tournaments.services.draws import draw_round
from tournaments.services.rounds import close_round, finish_tournament, start_round

_logger = logging.getLogger(__name__)

# How long one worker has a draw to itself. If it dies, another takes over after this.
_LEASE = timedelta(seconds=30)
_OVERTAKEN = {"already_drawn", "finished", "not_in_play", "results_missing", "tie_undecided"}


def run_due() -> None:
    """Does whatever is due. One tournament's failure does not hold up the others."""
    for pk in Tournament.objects.filter(advance_at__lte=timezone.now()).values_list("pk", flat=True):
        _guarded(_advance, pk)
    for pk in Round.objects.filter(starts_at__lte=timezone.now()).values_list("tournament", flat=True):
        _guarded(_start, pk)


def _guarded(step: Callable[[int], None], tournament_id: int) -> None:
    try:
        step(tournament_id)
    except Exception:
        _logger.exception("Tournament %s could not move on", tournament_id)


def _start(tournament_id: int) -> None:
    with locked_tournament(tournament_id) as tournament:
        for round in tournament.rounds.filter(starts_at__lte=timezone.now(), status=Round.Status.PUBLISHED):
            start_round(round, by=SYSTEM)


def _advance(tournament_id: int) -> None:
    now = timezone.now()
    if not Tournament.objects.filter(pk=tournament_id, advance_at__lte=now).update(advance_at=now + _LEASE):
        return
    tournament = Tournament.objects.get(pk=tournament_id)
    last = tournament.rounds.latest("number")
    try:
        if has_rounds_left(tournament):
            draw_round(tournament, by=SYSTEM, after_break=True)
        elif last.status == Round.Status.STARTED:
            close_round(last, by=SYSTEM)
        else:
            finish_tournament(tournament, by=SYSTEM)
    except Refused as refusal:
        with locked_tournament(tournament_id) as tournament:
            _course.advance_soon(tournament, wanted=refusal.code == "stale")
            if refusal.code not in {"stale", *_OVERTAKEN}:
                log(tournament, "draw_failed", SYSTEM, round=last.number + 1)
