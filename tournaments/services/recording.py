"""Storing a result with all that follows from it. The caller holds the locks and has checked the role."""

from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.actors import Actor, author_of
from core.errors import Refused
from games.flow.events import Ruled
from games.services import control
from tournaments.formats.duplicate import checked_boards
from tournaments.formats.results import Result
from tournaments.formats.scheme import Basis
from tournaments.formats.scoring import hand_points
from tournaments.formats.slips import check_result
from tournaments.models import Note, Pairing, ResultRecord, Round, Tournament
from tournaments.selectors.progress import has_rounds_left
from tournaments.selectors.tournaments import drawn_stages
from tournaments.selectors.voids import voided_by
from tournaments.services import _course
from tournaments.services._forfeits import apply_forfeit_limit
from tournaments.services._slow_tables import note_result
from tournaments.services.changes import log, outdate_draw, revise, waiting_round
from tournaments.services.table_results import align_table, with_score_so_far

_MAX_POINTS = 30_000


class VoidsMatches(Refused):
    """A correction changes who went through. Show `pairings`, and ask again with `confirm_voids`."""

    def __init__(self, pairings: list[Pairing]) -> None:
        message = _("This changes who went through, and voids these matches: %(matches)s.")
        super().__init__("voids_matches", message % {"matches": "; ".join(map(str, pairings))})
        self.pairings = pairings


def store_result(
    tournament: Tournament,
    pairing: Pairing,
    result: Result,
    source: str,
    by: Actor,
    note: Note | None = None,
    *,
    confirm_voids: bool = False,
    ruling: Ruled | None = None,
) -> ResultRecord:
    """A result that does not come from the online table goes into its stream, after any `ruling`."""
    result = checked_result(tournament, pairing, result)
    previous = pairing.result
    if previous:
        void(tournament, voided_by(pairing, result), by, confirmed=confirm_voids)
    record = pairing.result = ResultRecord.objects.create(
        pairing=pairing,
        # The one before may have been cleared or undone.
        replaces=ResultRecord.with_undone.filter(pairing=pairing).order_by("pk").last(),
        source=source,
        author=author_of(by),
        note=note,
        **ResultRecord.columns_for(result),
    )
    pairing.save(update_fields=["result"])
    if pairing.match_id and source != ResultRecord.Source.ONLINE:
        align_table(pairing, by=by, ruling=ruling)
    detail = {"round": pairing.round.number, "table": pairing.table or "–", "result": record.pk}
    if previous:
        log(tournament, "corrected", by, note, previous=previous.pk, **detail)
        after_correction(tournament, pairing, by)
    elif pairing.table:
        log(tournament, "result", by, note, **detail)
    if source != ResultRecord.Source.AUTOMATIC:
        apply_forfeit_limit(tournament, pairing, result, previous.unsealed if previous else None)
    if pairing.table:
        note_result(tournament, pairing)
    pairing.round.refresh_from_db(fields=["completed_at"])
    _course.note_completion(tournament, pairing.round)
    return record


def checked_result(tournament: Tournament, pairing: Pairing, result: Result) -> Result:
    """The result as it would be stored."""
    if pairing.is_void:
        raise Refused("void", _("This match was voided by a correction."))
    if not pairing.round.has_started:
        raise Refused("not_in_play", _("Round %(number)s is not in play.") % {"number": pairing.round.number})
    if result.outcome.has_opponent != (pairing.second_id is not None):
        raise Refused("bad_sides", _("These sides cannot have this result."))
    if not all(0 <= points <= _MAX_POINTS for points in result.hand_points or ()):
        raise Refused("hand_points_required", _("Both sides' hand points are needed."))
    result = with_score_so_far(pairing, result)
    if tournament.is_duplicate:
        return checked_boards(result, tournament.board_count)
    settings = tournament.match_settings(pairing.stage_number)
    scheme = settings.scheme
    check_result(scheme, result, knockout=settings.needs_winner)
    if scheme.basis == Basis.HAND_POINTS and result.hands:
        return replace(result, hand_points=hand_points(scheme, result.hands))
    return result


def after_correction(tournament: Tournament, pairing: Pairing, by: Actor) -> None:
    if pairing.node and has_rounds_left(tournament):
        _course.reopen(tournament, by)
    for round in waiting_round(tournament):
        drawn = drawn_stages(tournament)
        # Once a schedule or a bracket has begun, its next round is the same whatever the other results.
        if not all(stage.has_fixed_schedule and drawn[stage.number] > 1 for stage in round.stages):
            outdate_draw(tournament)


def void(tournament: Tournament, pairings: list[Pairing], by: Actor, *, confirmed: bool) -> None:
    """Sets aside later matches of a knockout. A round that has not started is discarded whole."""
    if not pairings:
        return
    if not confirmed:
        raise VoidsMatches(pairings)
    for pairing in pairings:
        if pairing.round.has_started:
            pairing.is_void = True
            pairing.save(update_fields=["is_void"])
            _close_table(pairing)
            revise(tournament, pairing.round)
            log(tournament, "voided", by, round=pairing.round.number, table=pairing.table or "–")
    for round in waiting_round(tournament):
        _course.discard(tournament, round, by)
        _course.advance_soon(tournament)
    for round in tournament.rounds.filter(status=Round.Status.STARTED):
        _course.note_completion(tournament, round)


def _close_table(pairing: Pairing) -> None:
    if pairing.match and not pairing.match.is_over:
        control.cancel(pairing.match)
