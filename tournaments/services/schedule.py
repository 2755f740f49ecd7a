"""What happens by itself: rounds that start at a set time, or a set break after the last result.

Each is a deadline in the database, checked again under the lock, so it happens once across any restart.
"""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from accounts.actors import SYSTEM
from core.errors import Refused
from core.sql import fetch
from games import clock
from tournaments.models import Round, Tournament
from tournaments.selectors.progress import has_rounds_left
from tournaments.services import _course
from tournaments.services.changes import locked_tournament, log
from tournaments.services.draws import draw_round
from tournaments.services.rounds import close_round, finish_tournament, open_remaining_tables, start

_logger = logging.getLogger(__name__)

# How long one worker has a draw to itself. If it dies, another takes over after this.
_LEASE = timedelta(seconds=30)
_OVERTAKEN = {"already_drawn", "finished", "not_in_play", "results_missing", "tie_undecided"}


def has_work() -> bool:
    """Whether `run_due` may have anything to do."""
    [(found,)] = fetch(
        "SELECT EXISTS (SELECT 1 FROM tournaments_tournament WHERE advance_at IS NOT NULL)"
        " OR EXISTS (SELECT 1 FROM tournaments_tournament WHERE opening_step IS NOT NULL)"
        " OR EXISTS (SELECT 1 FROM tournaments_round WHERE starts_at <= %s)",
        [connection.ops.adapt_datetimefield_value(timezone.now())],
    )
    return bool(found)


def is_timing() -> bool:
    """Whether any tournament holds a time by the site's clock that is still to be used."""
    in_play = Round.objects.filter(status=Round.Status.STARTED, completed_at=None)
    return in_play.exists() or Tournament.objects.exclude(advance_at=None).exists()


def keep_breaks(*, set_back: timedelta) -> None:
    """After the system's clock is set back, a break still ends on time. A set time of day stays as it is."""
    waiting = Round.objects.exclude(starts_at=None).exclude(tournament__break_seconds=None)
    for round in waiting.select_related("tournament"):
        assert round.starts_at is not None
        whole = timedelta(seconds=round.tournament.break_seconds or 0)
        if whole < round.starts_at - timezone.now() <= whole + set_back:
            with locked_tournament(round.tournament_id):
                unchanged = Round.objects.filter(pk=round.pk, starts_at=round.starts_at)
                unchanged.update(starts_at=round.starts_at - set_back)


def run_due() -> None:
    """Does whatever is due. One tournament's failure does not hold up the others."""
    for pk in Tournament.objects.filter(advance_at__lte=clock.moment()).values_list("pk", flat=True):
        _guarded(_advance, pk)
    for pk in Round.objects.filter(starts_at__lte=timezone.now()).values_list("tournament", flat=True):
        _guarded(_start, pk)
    for pk in Tournament.objects.filter(opening_step__isnull=False).values_list("pk", flat=True):
        _guarded(open_remaining_tables, pk)


def _guarded(step: Callable[[int], None], tournament_id: int) -> None:
    try:
        step(tournament_id)
    except Exception:
        _logger.exception("Tournament %s could not move on", tournament_id)


def _start(tournament_id: int) -> None:
    with locked_tournament(tournament_id) as tournament:
        for round in tournament.rounds.filter(starts_at__lte=timezone.now(), status=Round.Status.PUBLISHED):
            start(tournament, round, SYSTEM)


def _advance(tournament_id: int) -> None:
    now = clock.moment()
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
