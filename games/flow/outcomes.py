"""What follows from a match's state: its opening, its next deal, its score and its result.

Play and the audit both ask here, so that they cannot disagree.
"""

from collections.abc import Iterable
from dataclasses import replace

from games.engine import shuffle
from games.engine.cards import LEVELS
from games.engine.events import HandEvent
from games.engine.hand import open_hand
from games.engine.match import Score, leading_side, opening_score, score_hand
from games.engine.seats import side_of
from games.flow.events import EndCause, HandOutcome, MatchEnded, MatchStarted
from games.flow.state import ClosedHand, MatchState


def opening(table: MatchState, now: int, last_ready: int | None) -> MatchStarted:
    """With the opponents' head start, if the seat that was last to be ready came late."""
    if not table.late or table.countdown_since is None or last_ready is None:
        return MatchStarted(opening_score(table.rules), None)
    late_ms = now - table.countdown_since - table.settings.ready_seconds * 1000
    steps, late_side = table.settings.lateness, side_of(last_ready)
    levels = list(table.rules.starting_levels)
    if steps:
        level = next((level for seconds, level in steps if late_ms <= seconds * 1000), steps[-1][1])
        levels[1 - late_side] = max(levels[1 - late_side], level, key=LEVELS.index)
    return MatchStarted(
        opening_score(replace(table.rules, starting_levels=(levels[0], levels[1]))), late_side
    )


def next_deal(table: MatchState) -> list[HandEvent]:
    assert table.committed is not None
    score = table.score
    level = table.boards[table.deal].level if table.boards else score.level
    deal = shuffle.deal(table.committed.secret, table.entropy, level)
    return open_hand(
        table.rules,
        level,
        deal.holdings,
        leader=deal.leader,
        shown_card=deal.shown_card,
        previous_order=score.last_order,
    )


def score_after(table: MatchState, outcome: HandOutcome, order: tuple[int, ...]) -> Score:
    return _scored(table, table.score, [ClosedHand(table.deal, outcome, order)])


def score_if_overruled(table: MatchState, overruled: ClosedHand) -> Score:
    hands = [overruled if hand.deal == overruled.deal else hand for hand in table.closed]
    return _scored(table, table.opening, hands)


def _scored(table: MatchState, score: Score, hands: Iterable[ClosedHand]) -> Score:
    for hand in hands:
        if hand.counts and score.winner is None:
            score = score_hand(score, hand.order, table.rules, awarded=hand.outcome == "awarded")
    return score


def limit_reached(table: MatchState, now: int) -> EndCause | None:
    max_hands, time_limit = table.settings.max_hands, table.time_limit
    if table.score.winner is not None:
        return "passed_ace"
    if max_hands is not None and table.score.hands >= max_hands:
        return "hands"
    if table.boards and len(table.closed) == len(table.boards):
        return "hands"
    if time_limit is not None and now >= time_limit and table.score.hands:
        return "time"
    return None


def played_result(table: MatchState, cause: EndCause) -> MatchEnded:
    """The result by the score alone."""
    winner = leading_side(table.score, table.rules)
    needs_winner = table.play_off or (winner is None and table.settings.play_off_tie)
    if needs_winner and table.score.winner is None and table.orders:
        winner = side_of(table.orders[-1][0])
    return MatchEnded(cause, winner, final_levels(table.score))


def forfeit_result(table: MatchState, cause: EndCause, sides: tuple[int, ...]) -> MatchEnded:
    winner = 1 - sides[0] if len(sides) == 1 else None
    return MatchEnded(cause, winner, final_levels(table.score), sides)


def final_levels(score: Score) -> tuple[str, str]:
    first, second = ("A+" if score.winner == side else level for side, level in enumerate(score.levels))
    return first, second
