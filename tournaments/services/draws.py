"""Drawing a round, and changing a draw until the round starts."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import count

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.formats.lots import lot
from tournaments.models import Pairing, Round, Stage, Tournament
from tournaments.selectors.pairings import ENTRY_FIELDS
from tournaments.selectors.tournaments import current_round
from tournaments.services import _course
from tournaments.services._planning import Meeting, Plan, plan_round
from tournaments.services._seats import seat_players
from tournaments.services.changes import (
    fresh_round,
    locked_tournament,
    log,
    require_organiser,
    require_unfinished,
    stale,
)
from tournaments.services.rounds import close, require_complete, require_unstarted, schedule_round
from tournaments.wording.errors import refusing


def draw_round(
    tournament: Tournament, *, by: Actor, allow_repeats: bool = False, after_break: bool = False
) -> Round:
    """Makes the next round's draft, closing the last round if all its results are in.

    Refuses with `no_pairing_without_rematch` or `no_new_partners` when somebody would have to meet or
    partner again: the organiser then passes `allow_repeats`, or calls `rounds.end_stage`. Call this outside
    any transaction, since a large draw takes a second or two. With `after_break` the round is
    published, and starts by itself the tournament's break after the last result.
    """
    tournament = Tournament.objects.get(pk=tournament.pk)
    require_organiser(tournament, by)
    _require_drawable(tournament)
    with refusing():
        plan = plan_round(tournament, tournament.seed, allow_repeats=allow_repeats)
        meetings = plan.meetings()
    with locked_tournament(tournament.pk) as tournament:
        previous = _require_drawable(tournament)
        if plan != plan_round(tournament, tournament.seed, allow_repeats=allow_repeats):
            raise stale()
        if previous and previous.status == Round.Status.STARTED:
            close(tournament, previous, by)
        round = Round(tournament=tournament, number=plan.number, seed=tournament.seed)
        _store(tournament, round, plan, meetings)
        log(tournament, "drawn_with_rematches" if allow_repeats else "drawn", by, round=round.number)
        _course.advance_soon(tournament, wanted=False)
        if after_break and previous and previous.completed_at and tournament.break_seconds is not None:
            return schedule_round(
                round, previous.completed_at + timedelta(seconds=tournament.break_seconds), by=by
            )
        return round


def redraw_round(
    round: Round,
    *,
    by: Actor,
    revision: int | None = None,
    new_lots: bool = False,
    allow_repeats: bool = False,
) -> Round:
    """Draws a round that has not started again, from the results and entries as they are now.

    The same inputs give the same draw, unless `new_lots` changes whatever is left to chance.
    A published round stays published, and each table keeps its QR code.
    """
    tournament = Tournament.objects.get(pk=round.tournament_id)
    require_organiser(tournament, by)
    round = fresh_round(tournament, round, revision)
    require_unstarted(round)
    seed = lot(round.seed, "again") % 2**31 if new_lots else round.seed
    with refusing():
        plan = plan_round(tournament, seed, allow_repeats=allow_repeats)
        meetings = plan.meetings()
    with locked_tournament(tournament.pk) as tournament:
        round = fresh_round(tournament, round, round.revision)
        require_unstarted(round)
        if plan != plan_round(tournament, seed, allow_repeats=allow_repeats):
            raise stale()
        round.seed = seed
        _store(tournament, round, plan, meetings)
        log(tournament, "drawn_with_rematches" if allow_repeats else "redrawn", by, round=round.number)
        return round


def keep_draw(round: Round, *, by: Actor, revision: int | None = None) -> Round:
    """Turns down the offer of a new draw. Whoever has left gives a walkover when the round starts."""
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, revision)
        if round.is_outdated:
            round.is_outdated = False
            round.save(update_fields=["is_outdated"])
            log(tournament, "draw_kept", by, round=round.number)
        return round


def discard_round(round: Round, *, by: Actor, revision: int | None = None) -> None:
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, revision)
        require_unstarted(round)
        _course.discard(tournament, round, by)


def _require_drawable(tournament: Tournament) -> Round | None:
    """Returns the last round."""
    require_unfinished(tournament)
    last = current_round(tournament, drafts=True)
    if last and not last.has_started:
        raise Refused(
            "already_drawn", _("Round %(number)s has already been drawn.") % {"number": last.number}
        )
    if last:
        require_complete(last)
    return last


def _store(tournament: Tournament, round: Round, plan: Plan, meetings: Sequence[Meeting]) -> None:
    Stage.objects.filter(pk=plan.stage_id).update(lineup=plan.lineup, round_count=plan.round_count)
    round.stage = Stage.objects.get(pk=plan.stage_id)
    round.revision, round.is_outdated = tournament.version, False
    round.save()
    tokens = dict(round.pairings.exclude(table=None).values_list("table", "token"))
    round.pairings.all().delete()
    tables = count(1)
    pairings = []
    for number, meeting in enumerate(meetings, 1):
        for slot in range(tournament.tables_per_meeting):
            is_closed_room = tournament.has_rooms and slot == 1 and meeting.sides[1]
            sides = meeting.sides[::-1] if is_closed_room else meeting.sides
            entries = [entry for side in sides for entry in (*side, None, None)[:2]]
            pairing = Pairing(
                round=round,
                meeting=number,
                slot=slot,
                table=next(tables) if meeting.sides[1] else None,
                is_rest=meeting.is_rest,
                group=meeting.group,
                node=meeting.node,
                reasons=meeting.reasons,
                **{f"{field}_id": entry for field, entry in zip(ENTRY_FIELDS, entries, strict=True)},
            )
            pairing.token = tokens.get(pairing.table, pairing.token)
            pairings.append(pairing)
    seat_players(Pairing.objects.bulk_create(pairings))
