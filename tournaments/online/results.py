"""Reading a tournament's result from an online table."""

from dataclasses import replace

from games.flow import events
from games.flow.outcomes import final_levels, scoring_orders
from games.flow.state import MatchState
from tournaments.formats.results import PASSED_ACE, Outcome, Result
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.scoring import progress
from tournaments.services.table_results import board_values


def result_of(table: MatchState, scheme: Scheme) -> Result | None:
    """The table's outcome as a tournament result. None during play, or if it closed with no result."""
    ended, hands = table.result, tuple(table.orders)
    if ended is None or table.status != "finished":
        return None
    if len(ended.forfeited) == 2:
        return Result(Outcome.BOTH_ABSENT)
    boards = board_values(table) if table.boards else ()
    if ended.forfeited:
        first, second = ("A" if level == PASSED_ACE else level for level in ended.levels)
        return Result(
            Outcome.FORFEIT,
            (first, second) if hands else None,
            hands=hands,
            winner=ended.winner,
            boards=boards,
        )
    if table.boards:
        out_of_time = (None,) * (len(table.boards) - len(boards))
        return Result(levels=ended.levels, hands=hands, boards=boards + out_of_time)
    if len(scoring := scoring_orders(table)) < len(hands) and not table.is_result_given:
        return Result(levels=ended.levels, hands=tuple(scoring), winner=ended.winner)
    # Levels that a referee has set no longer follow from the hands.
    overruled = ended.levels != final_levels(table.score) and scheme.basis == Basis.LEVELS
    return _with_winner(Result(levels=ended.levels, hands=() if overruled else hands), ended, table, scheme)


def _with_winner(result: Result, ended: events.MatchEnded, table: MatchState, scheme: Scheme) -> Result:
    """Names the table's winner where the score alone would not."""
    reached = progress(scheme, result)
    if reached is None or ended.winner is None:
        return result
    if reached[0] == reached[1]:
        return (
            result if _scheme_settles_a_tie(table, scheme, result) else replace(result, winner=ended.winner)
        )
    if reached[ended.winner] > reached[1 - ended.winner]:
        return result
    if ended.cause == "ruled" and not table.play_off:
        # The named winner is behind, so storing this fails and the ruling is refused with the reason.
        return replace(result, winner=ended.winner)
    if table.play_off and scheme.basis == Basis.LEVELS:
        # Winning the extra hand can cost a side its last attempt at A. The tie stands, and it goes through.
        return replace(result, levels=(ended.levels[1 - ended.winner],) * 2, winner=ended.winner)
    return result


def _scheme_settles_a_tie(table: MatchState, scheme: Scheme, result: Result) -> bool:
    if scheme.last_hand_breaks_tie:
        return bool(result.hands)
    # The table counts 3, 2 and 1 a hand, where the scheme may count otherwise and see a draw.
    return (
        scheme.basis == Basis.HAND_POINTS
        and not table.settings.play_off_tie
        and table.score.points[0] != table.score.points[1]
    )
