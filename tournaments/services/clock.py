"""The round's clock. Online, every table's clock follows it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from games import clock
from games.models import Match
from games.selectors import LIVE
from games.services import control
from tournaments.models import Pairing, Round
from tournaments.selectors.pairings import unfinished
from tournaments.services.changes import fresh_round, locked_tournament, log, require_referee
from tournaments.services.rounds import require_in_play

_MAX_MINUTES = 600


def add_time(round: Round, minutes: int, *, by: Actor) -> Round:
    """If time had run out, the minutes count from now."""
    with _running(round, by) as round:
        if round.ends_at is None:
            raise Refused("no_clock", _("This round has no time limit."))
        if not 1 <= minutes <= _MAX_MINUTES:
            raise Refused("bad_minutes", _("Add from 1 to %(most)s minutes.") % {"most": _MAX_MINUTES})
        ends_at = max(round.ends_at, round.paused_at or clock.moment()) + timedelta(minutes=minutes)
        for match in _matches(round):
            control.add_time(match, int((ends_at - round.ends_at).total_seconds()))
        round.ends_at = ends_at
        log(round.tournament, "time_added", by, round=round.number, minutes=minutes)
        return round


def pause_round(round: Round, *, by: Actor) -> Round:
    with _running(round, by) as round:
        if round.paused_at is None:
            round.paused_at = clock.moment()
            for match in _matches(round):
                control.pause(match, "round")
            log(round.tournament, "paused", by, round=round.number)
        return round


def resume_round(round: Round, *, by: Actor) -> Round:
    with _running(round, by) as round:
        if round.paused_at is not None:
            if round.ends_at:
                round.ends_at += clock.moment() - round.paused_at
            round.paused_at = None
            for match in _matches(round):
                control.resume(match, only="round")
            log(round.tournament, "resumed", by, round=round.number)
        return round


def give_outage_back(credits: dict[int, int], **kwargs: Any) -> None:
    """An online round gets what its tables got. With real cards, play went on."""
    running = Round.objects.filter(status=Round.Status.STARTED, paused_at=None, completed_at=None)
    running = running.exclude(ends_at=None)
    tables = Pairing.objects.filter(round__in=running, match__status__in=LIVE)
    most: defaultdict[int, int] = defaultdict(int)
    for tournament_id, match_id in tables.values_list("round__tournament", "match"):
        most[tournament_id] = max(most[tournament_id], credits.get(match_id, 0))
    for tournament_id, milliseconds in sorted(most.items()):
        with locked_tournament(tournament_id):
            later = F("ends_at") + timedelta(milliseconds=milliseconds)
            running.filter(tournament=tournament_id).update(ends_at=later)


def _matches(round: Round) -> list[Match]:
    return list(Match.objects.filter(pairing__in=unfinished(round)).order_by("pk"))


@contextmanager
def _running(round: Round, by: Actor) -> Iterator[Round]:
    with locked_tournament(round.tournament_id, tables=unfinished(round)) as tournament:
        require_referee(tournament, by)
        round = fresh_round(tournament, round)
        require_in_play(round)
        yield round
        round.save(update_fields=["ends_at", "paused_at"])
