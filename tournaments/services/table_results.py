"""Keeping an online table's result the same as the tournament's, by adding to its stream."""

from dataclasses import astuple, replace
from uuid import uuid4

from accounts.actors import SYSTEM, Actor, author_of
from games import store
from games.flow import results as flow
from games.flow.events import MatchEnded, Ruled
from games.flow.outcomes import final_levels, scoring_orders
from games.flow.state import MatchState
from games.players import player_id
from games.services import control
from tournaments.formats.duplicate import board_value
from tournaments.formats.results import PASSED_ACE, BoardValue, Outcome, Result
from tournaments.formats.scheme import Basis
from tournaments.formats.scoring import progress, score_result
from tournaments.models import Pairing, ResultRecord, Round
from tournaments.selectors.boards import boards_finished

# The kind of the `Ruled` event by which an undo takes a ruling back.
UNDO = "undo"


def align_table(pairing: Pairing, *, by: Actor, ruling: Ruled | None = None) -> None:
    """Gives a pairing's online table, if it has one, the result that is stored as in force.

    With none, a match that has hands left goes on while its round is in play, and any other closes with
    no result. Call it after the change, holding the locks of the match and the tournament. It adds nothing
    to a table that agrees. `ruling` is the desk's, if the change is one.
    """
    pairing = Pairing.objects.select_related("round__tournament", "result", "match").get(pk=pairing.pk)
    if (match := pairing.match) is None:
        return
    table, record, author = store.load(match.pk), pairing.result, author_of(by)
    ruled = ruling or Ruled(uuid4().hex, "correct", player_id(author) if author else "")
    if record is None or not record.unsealed.outcome.has_opponent:
        if not table.is_over and (record or not _is_in_play(pairing)):
            control.cancel(match)
        elif not table.is_over:
            _pause_with_round(pairing)
        elif record is None and _is_in_play(pairing) and has_hands_left(pairing, table):
            control.reopen(match, ruled)
            _pause_with_round(pairing)
        elif table.status == "finished":
            control.give_result(match, MatchEnded("cancelled", None, final_levels(table.score)), ruled)
    elif record.source == ResultRecord.Source.ONLINE and _is_from_the_play(record.unsealed, table):
        if table.is_result_given:
            control.set_result_aside(match, ruled)
    elif ruling or not is_given(pairing, table):
        control.give_result(match, as_at_the_table(pairing, table), ruled)


def align_stored_tables() -> None:
    """Release 0.1.0 did not tell a table of a result that an official entered."""
    entered = Pairing.objects.filter(match__isnull=False, result__isnull=False, is_void=False)
    for pairing in entered.exclude(result__source=ResultRecord.Source.ONLINE).order_by("pk"):
        assert pairing.result is not None
        align_table(pairing, by=pairing.result.author or SYSTEM)


def _is_in_play(pairing: Pairing) -> bool:
    round = pairing.round
    return round.status == Round.Status.STARTED and not (pairing.is_void or round.tournament.is_cancelled)


def has_hands_left(pairing: Pairing, table: MatchState) -> bool:
    """Whether a table that has ended could play on. In duplicate, not once its next board has been shown."""
    is_shown = bool(table.boards) and boards_finished(pairing.round) > len(table.closed)
    return flow.can_reopen(table) and not is_shown


def _pause_with_round(pairing: Pairing) -> None:
    if pairing.match and pairing.round.paused_at:
        control.pause(pairing.match, "round")


def is_given(pairing: Pairing, table: MatchState) -> bool:
    """Whether the table has been given the pairing's result."""
    if pairing.result is None or table.result is None or not table.is_result_given:
        return False
    return astuple(table.result) == astuple(as_at_the_table(pairing, table))


def as_at_the_table(pairing: Pairing, table: MatchState) -> MatchEnded:
    assert pairing.result is not None
    result, scheme = pairing.result.unsealed, pairing.settings.scheme
    forfeited = tuple(side for side in (0, 1) if result.is_forfeited_by(side))
    points = None
    if table.boards:
        points = result.hand_points
    elif scheme.basis == Basis.HAND_POINTS:
        points = progress(scheme, result)
    if forfeited:
        winner = result.winner
        points = None if result.hands and result.hands == tuple(table.orders) else points
    elif table.boards and points:
        winner = None if points[0] == points[1] else int(points[1] > points[0])
    else:
        winner = next((side for side, score in enumerate(score_result(scheme, result)) if score.wins), None)
    return MatchEnded("ruled", winner, result.levels or final_levels(table.score), forfeited, points)


def with_score_so_far(pairing: Pairing, result: Result) -> Result:
    """A forfeit that gives no score, in an online match, leaves the other side what it had earned."""
    is_bare = result.outcome == Outcome.FORFEIT and not (result.levels or result.hand_points or result.boards)
    if not is_bare or pairing.match_id is None:
        return result
    table = store.load(pairing.match_id)
    levels = final_levels(table.score) if table.orders else None
    boards = board_values(table) if table.boards else ()
    return replace(forfeit_at(Result(levels=levels, boards=boards), result.winner), hands=tuple(table.orders))


def forfeit_at(stood: Result, winner: int | None) -> Result:
    """A forfeit of a match that stood so. Nobody has then passed A."""
    first, second = ("A" if level == PASSED_ACE else level for level in stood.levels or ("", ""))
    return replace(
        stood,
        outcome=Outcome.FORFEIT,
        levels=stood.levels and (first, second),
        last_hand_winner=None,
        winner=winner,
    )


def board_values(table: MatchState) -> tuple[BoardValue, ...]:
    """Of the boards that a duplicate table has finished."""
    finished = [hand for hand in table.closed if hand.outcome != "abandoned"]
    return tuple(board_value(hand.order) if hand.counts else None for hand in finished)


def _is_from_the_play(result: Result, table: MatchState) -> bool:
    if not table.is_over:
        return False
    played = flow.by_the_play(table)
    forfeited = tuple(side for side in (0, 1) if result.is_forfeited_by(side))
    is_same_score = result.levels in (None, played.levels) or bool(result.hands)
    hands = table.orders if played.forfeited else scoring_orders(table)
    return is_same_score and (result.hands, forfeited) == (tuple(hands), played.forfeited)
