"""Giving a match's result by a ruling, and taking it back."""

from games.flow import results as flow
from games.flow.state import MatchState
from games.services import control
from tournaments.formats.results import Outcome, Result
from tournaments.models import Pairing, ResultRecord
from tournaments.online.checks import since_last_cleared
from tournaments.referee import selectors
from tournaments.referee.kinds._knockout import void_later_matches
from tournaments.referee.kinds.context import NO_EFFECT, Detail, RulingContext
from tournaments.referee.models import Ruling
from tournaments.services import results
from tournaments.services.changes import fresh_pairing
from tournaments.services.clearing import clear_result, later_round
from tournaments.services.recording import checked_result
from tournaments.services.table_results import has_hands_left

_GIVE_RESULTS = ("correct", "forfeit", "disqualify")


def give_result(context: RulingContext, result: Result) -> None:
    """The referee has seen in the preview which matches this voids."""
    pairing = fresh_pairing(context.case.tournament, context.pairing)
    results.correct_result(
        pairing,
        result,
        by=context.by,
        reason=context.request.reason,
        replaces=pairing.result_id,
        confirm_voids=True,
        ruling=context.ruled(),
    )


def take_result_back(context: RulingContext, revoked: Ruling) -> Detail:
    """The result is again the latest that still stands: an official's, the play's, or none."""
    pairing, state = context.pairing, context.state
    earlier = _standing_result(pairing, revoked)
    if earlier == _standing_result(pairing, None) or pairing.is_void:
        context.note_in_stream()
        return NO_EFFECT
    assert pairing.result is not None
    if earlier and (state is None or not _is_as_played(earlier)):
        result = earlier.unsealed
        if state and result.outcome == Outcome.FORFEIT and result.hands:
            result = Result(Outcome.FORFEIT, winner=result.winner)  # At the score that the hands now give.
        if checked_result(context.case.tournament, pairing, result) == pairing.result.unsealed:
            context.note_in_stream()
        else:
            give_result(context, result)
        return {}
    if state is None or _must_play_on(pairing, state):
        return play_on(context)
    assert pairing.match is not None
    void_later_matches(context, flow.set_aside)
    control.set_result_aside(pairing.match, context.ruled())
    return {}


def play_on(context: RulingContext, pairing: Pairing | None = None) -> Detail:
    """Takes the result away from the ruling's own match, or from another `pairing`."""
    cleared = fresh_pairing(context.case.tournament, pairing or context.pairing)
    if cleared.result_id:
        clear_result(
            cleared,
            by=context.by,
            reason=context.request.reason,
            replaces=cleared.result_id,
            confirm_voids=True,
            ruling=None if pairing else context.ruled(),
        )
    return {"goes_on": True}


def may_play_on(pairing: Pairing, state: MatchState) -> bool:
    is_too_late = pairing.is_void or pairing.round.tournament.is_cancelled or later_round(pairing)
    return has_hands_left(pairing, state) and not is_too_late


def _must_play_on(pairing: Pairing, state: MatchState) -> bool:
    """If it is too late to play on, the hands that were played decide. With none, clearing says why not."""
    assert state.ending is not None
    if not state.ending.was_cut_short:
        return False
    return may_play_on(pairing, state) or not (state.orders or state.boards)


def _standing_result(pairing: Pairing, revoked: Ruling | None) -> ResultRecord | None:
    for record in since_last_cleared(pairing).order_by("-pk"):
        ruling = selectors.ruling_that_gave(record)
        if ruling is None:
            return record
        if ruling.kind in _GIVE_RESULTS:
            stands = ruling != revoked and not ruling.is_revoked
        else:
            # Whatever a revocation or a ruling on an online hand gave follows from the records before it.
            is_restored = ruling.revokes is not None and ruling.revokes.kind in _GIVE_RESULTS
            stands = not is_restored and record.source != ResultRecord.Source.ONLINE
        if stands:
            return record
    return None


def _is_as_played(record: ResultRecord) -> bool:
    ruling = selectors.ruling_that_gave(record)
    return record.source == ResultRecord.Source.ONLINE and not (ruling and ruling.kind in _GIVE_RESULTS)
