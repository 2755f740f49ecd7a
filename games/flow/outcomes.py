"""What follows from a match's state: its opening, its next deal, its score and its result.

Live play and the audit share these functions, so that they cannot disagree.
"""

from collections.abc import Iterable
from dataclasses import replace

from games.engine import shuffle
from games.engine.cards import LEVELS
from games.engine.events import HandEvent
from games.engine.hand import open_hand
from games.engine.match import Score, first_to_get_there, leading_side, opening_score, score_hand
from games.engine.seats import side_of
from games.flow.events import EndCause, HandOutcome, MatchEnded, MatchStarted
from games.flow.state import ClosedHand, MatchState


def opening(state: MatchState, now: int, last_ready: int | None) -> MatchStarted:
    """With the opponents' head start, if the seat that was last to be ready came late."""
    if not state.late or state.countdown_since is None or last_ready is None:
        return MatchStarted(opening_score(state.rules), None)
    late_ms = now - state.countdown_since - state.settings.ready_seconds * 1000
    steps, late_side = state.settings.lateness, side_of(last_ready)
    levels = list(state.rules.starting_levels)
    if steps:
        level = next((level for seconds, level in steps if late_ms <= seconds * 1000), steps[-1][1])
        levels[1 - late_side] = max(levels[1 - late_side], level, key=LEVELS.index)
    return MatchStarted(
        opening_score(replace(state.rules, starting_levels=(levels[0], levels[1]))), late_side
    )


def next_deal(state: MatchState) -> list[HandEvent]:
    assert state.committed is not None
    score = state.score
    level = state.boards[state.deal].level if state.boards else score.level
    deal = shuffle.deal(state.committed.secret, state.entropy, level)
    return open_hand(
        state.rules,
        level,
        deal.holdings,
        leader=deal.leader,
        shown_card=deal.shown_card,
        previous_order=score.last_order,
    )


def score_after(state: MatchState, outcome: HandOutcome, order: tuple[int, ...]) -> Score:
    return scored(state, state.score, [ClosedHand(state.deal, outcome, order)])


def score_if_overruled(state: MatchState, overruled: ClosedHand) -> Score:
    hands = [overruled if hand.deal == overruled.deal else hand for hand in state.closed]
    return scored(state, state.opening, hands)


def scored(state: MatchState, score: Score, hands: Iterable[ClosedHand]) -> Score:
    for hand in hands:
        if hand.counts and score.winner is None:
            score = score_hand(score, hand.order, state.rules, awarded=hand.outcome == "awarded")
    return score


def limit_reached(state: MatchState, now: int) -> EndCause | None:
    max_hands, time_limit = state.settings.max_hands, state.time_limit
    if state.score.winner is not None:
        return "passed_ace"
    if max_hands is not None and state.score.hands >= max_hands:
        return "hands"
    if state.boards and len(state.closed) == len(state.boards):
        return "hands"
    if time_limit is not None and now >= time_limit and state.score.hands:
        return "time"
    return None


def played_result(state: MatchState, cause: EndCause) -> MatchEnded:
    """The result by the score alone."""
    if (tied := _before_unscored_play_off(state)) is not None:
        points = tied.points if state.rules.fixed_level else None
        return MatchEnded(cause, side_of(state.orders[-1][0]), final_levels(tied), points=points)
    winner = leading_side(state.score, state.rules)
    if winner is None and state.orders:
        winner = _tie_winner(state)
    needs_winner = state.play_off or (winner is None and state.settings.play_off_tie)
    if needs_winner and state.score.winner is None and state.orders:
        winner = side_of(state.orders[-1][0])
    return MatchEnded(cause, winner, final_levels(state.score))


def scoring_orders(state: MatchState) -> list[tuple[int, ...]]:
    """The hands that make up the result's score."""
    return state.orders if _before_unscored_play_off(state) is None else state.orders[:-1]


def _before_unscored_play_off(state: MatchState) -> Score | None:
    """The tied score, if the last hand was played only to name the winner."""
    was_called = state.play_off or (state.ending is not None and state.ending.play_off)
    if state.settings.play_off_scores or not was_called or not state.orders:
        return None
    before = _scores(state)[-2]
    return before if leading_side(before, state.rules) is None else None


def _tie_winner(state: MatchState) -> int | None:
    rule, last = state.settings.tie_goes_to, side_of(state.orders[-1][0])
    if rule != "first_to_level":
        return last if rule == "last_hand" else None
    first = first_to_get_there(
        [
            score.points if state.rules.fixed_level else [LEVELS.index(level) for level in score.levels]
            for score in _scores(state)
        ]
    )
    return last if first is None else first


def _scores(state: MatchState) -> list[Score]:
    """At the opening, and after each hand that counts."""
    scores = [state.opening]
    for hand in [hand for hand in state.closed if hand.counts][: state.score.hands]:
        scores.append(scored(state, scores[-1], [hand]))
    return scores


def forfeit_result(state: MatchState, cause: EndCause, sides: tuple[int, ...]) -> MatchEnded:
    winner = 1 - sides[0] if len(sides) == 1 else None
    return MatchEnded(cause, winner, final_levels(state.score), sides)


def final_levels(score: Score) -> tuple[str, str]:
    first, second = ("A+" if score.winner == side else level for side, level in enumerate(score.levels))
    return first, second
