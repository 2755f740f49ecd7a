"""A round's life after the draw: publish, start, close; and the end of a stage or the tournament."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM, Actor
from core.bounds import require_bounds
from core.errors import Refused
from games import clock
from games.flow.pending import Secrets
from games.store import new_secret
from tournaments.formats.results import Outcome, Result
from tournaments.models import Entry, Pairing, ResultRecord, Round, Tournament
from tournaments.selectors.pairings import pairings_of, unfinished
from tournaments.selectors.progress import has_rounds_left, level_meetings
from tournaments.services import _course
from tournaments.services._stage_ends import end_stages_of
from tournaments.services.boards import make_boards
from tournaments.services.changes import (
    fresh_round,
    locked_tournament,
    log,
    require_organiser,
    require_uncancelled,
    require_unfinished,
    touch,
    waiting_round,
)
from tournaments.services.online_tables import begin_opening, open_batch
from tournaments.services.recording import store_result


def publish_round(round: Round, *, by: Actor, revision: int | None = None) -> Round:
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, revision)
        require_unstarted(round)
        publish(tournament, round, by)
        return round


def schedule_round(round: Round, at: datetime | None, *, by: Actor, revision: int | None = None) -> Round:
    """Publishes the round and has it start by itself at that time. None takes the time back."""
    require_bounds(at)
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, revision)
        require_unstarted(round)
        if at is None:
            log(tournament, "unscheduled", by, round=round.number)
        else:
            at = timezone.make_aware(at, tournament.zone) if timezone.is_naive(at) else at
            publish(tournament, round, by)
            log(tournament, "scheduled", by, round=round.number, time=at.isoformat())
        round.starts_at = at
        round.save(update_fields=["starts_at"])
        return round


def start_round(
    round: Round, *, by: Actor, revision: int | None = None, secrets: Secrets = new_secret
) -> Round:
    """Starts the clock, records byes and walkovers, and opens the online tables. Publishes a draft.

    `secrets` makes duplicate boards and each online table's first deal. A simulation passes its own.
    """
    round = start_first_batch(round, by=by, revision=revision, secrets=secrets)
    open_remaining_tables(round.tournament_id, secrets)
    return round


def start_first_batch(
    round: Round, *, by: Actor, revision: int | None = None, secrets: Secrets = new_secret
) -> Round:
    """For a caller with a transaction of its own, which calls `open_remaining_tables` after the commit."""
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, revision)
        start(tournament, round, by, secrets)
        return round


def open_remaining_tables(tournament_id: int, secrets: Secrets = new_secret) -> None:
    """Of a large round that has started. Any number of processes may call it, and after any kill."""
    opening = Tournament.objects.filter(pk=tournament_id, opening_step__isnull=False)
    while opening.exists():
        with transaction.atomic():
            touch(tournament_id)
            if tournament := opening.first():
                open_batch(tournament, secrets)


def close_round(round: Round, *, by: Actor) -> Round:
    """Needs every result. Closing the last round finishes the tournament; results can still be corrected."""
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round)
        require_in_play(round)
        close(tournament, round, by)
        if not has_rounds_left(tournament):
            _course.finish(tournament, by)
        return round


def end_stage(tournament: Tournament, *, by: Actor) -> Tournament:
    """Makes the last round played the last of its stages. The next stage follows, or else the end."""
    with locked_tournament(tournament.pk) as tournament:
        last = _wind_up(tournament, by)
        if has_ended := end_stages_of(tournament, last):
            log(tournament, "stage_ended", by, round=last.number)
        if has_ended and has_rounds_left(tournament):
            _course.advance_soon(tournament)
        else:
            _course.finish(tournament, by)
        return tournament


def finish_tournament(tournament: Tournament, *, by: Actor) -> Tournament:
    """Ends it as it stands, with rounds or a stage left unplayed if need be."""
    with locked_tournament(tournament.pk) as tournament:
        _wind_up(tournament, by)
        _course.finish(tournament, by)
        return tournament


def publish(tournament: Tournament, round: Round, by: Actor) -> None:
    """For services that hold the tournament's lock."""
    require_uncancelled(tournament)
    if round.status == Round.Status.DRAFT:
        # One that was drawn early waits: a table that knew its next opponents could play for others.
        for previous in tournament.rounds.filter(status=Round.Status.STARTED):
            close(tournament, previous, by)
        round.status = Round.Status.PUBLISHED
        round.save(update_fields=["status"])
        log(tournament, "published", by, round=round.number)


def start(tournament: Tournament, round: Round, by: Actor, secrets: Secrets = new_secret) -> None:
    """For services that hold the tournament's lock. Call `open_remaining_tables` after it."""
    require_unstarted(round)
    publish(tournament, round, by)
    round.status, round.started_at, round.starts_at = Round.Status.STARTED, timezone.now(), None
    round.is_outdated = False
    if round.minutes:
        round.ends_at = clock.moment() + timedelta(minutes=round.minutes)
    round.save()
    tournament.status = Tournament.Status.RUNNING
    tournament.save(update_fields=["status"])
    line = log(tournament, "started", by, round=round.number)
    pairings = pairings_of(round)
    for pairing in pairings:
        pairing.round = round
        if result := walkover(pairing):
            store_result(tournament, pairing, result, ResultRecord.Source.AUTOMATIC, SYSTEM)
    if tournament.is_duplicate:
        make_boards(tournament, round.number, secrets)
    if tournament.is_online:
        assert line.step_id is not None
        playing = [pairing for pairing in pairings if not pairing.result]
        begin_opening(tournament, round, playing, secrets, step_id=line.step_id)


def close(tournament: Tournament, round: Round, by: Actor) -> None:
    """For services that hold the tournament's lock."""
    require_complete(round)
    round.status = Round.Status.CLOSED
    round.save(update_fields=["status"])
    log(tournament, "closed", by, round=round.number)


def require_unstarted(round: Round) -> None:
    if round.has_started:
        raise Refused("round_started", _("Round %(number)s has already started.") % {"number": round.number})


def require_in_play(round: Round) -> None:
    if round.status != Round.Status.STARTED:
        raise Refused("not_in_play", _("Round %(number)s is not in play.") % {"number": round.number})


def require_complete(round: Round) -> None:
    if tables := list(unfinished(round).values_list("table", flat=True)[:20]):
        message = _("Round %(number)s still needs results from these tables: %(tables)s.")
        raise Refused(
            "results_missing", message % {"number": round.number, "tables": ", ".join(map(str, tables))}
        )
    require_decided(round)


def require_decided(round: Round) -> None:
    if level_meetings(round):
        raise Refused("tie_undecided", _("Two teams are level: say who won the deciding hand."))


def _wind_up(tournament: Tournament, by: Actor) -> Round:
    """Discards a round that is waiting, and closes and returns the one before it."""
    require_organiser(tournament, by)
    require_unfinished(tournament)
    for round in waiting_round(tournament):
        _course.discard(tournament, round, by)
    last = tournament.rounds.last()
    if last is None:
        raise Refused("not_started", _("No round has been played."))
    if last.status == Round.Status.STARTED:
        close(tournament, last, by)
    return last


def walkover(pairing: Pairing, *, heed_rests: bool = True) -> Result | None:
    """The result of a pairing that nobody needs to play."""

    def attends(entry: Entry) -> bool:
        return entry.is_active and not (heed_rests and pairing.round.number in entry.sits_out)

    first, second = (
        bool(pairing.seating[n]) and all(map(attends, side)) for n, side in enumerate(pairing.sides)
    )
    if pairing.second_id is None:
        return Result(Outcome.BYE if first and not pairing.is_rest else Outcome.SAT_OUT)
    if first and second:
        return None
    return Result(Outcome.FORFEIT, winner=int(second)) if first or second else Result(Outcome.BOTH_ABSENT)
