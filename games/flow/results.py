"""An official's result in place of the play's, and the ways back from it."""

from dataclasses import astuple

from games.flow import events as e
from games.flow import outcomes, progress
from games.flow.pending import PendingEvents, require
from games.flow.state import ClosedHand, MatchState


def give(pending: PendingEvents, result: e.MatchEnded) -> None:
    """Ends the match, or revises its result. It stands until it is replaced or set aside."""
    if pending.state.is_over:
        pending.add(e.ResultRevised(*astuple(result)))
    else:
        progress.end(pending, result)


def set_aside(pending: PendingEvents) -> None:
    """The result follows from the hands again."""
    require(pending.state.is_over)
    pending.add(e.ResultSetAside())
    pending.add(by_the_play(pending.state))


def by_the_play(state: MatchState) -> e.ResultRevised:
    """What a finished match's result would be if no official had given one."""
    assert state.ending is not None
    ended = state.ending.result
    if not state.ending.was_cut_short and state.closed == state.ending.closed:
        result = ended
    elif not state.ending.was_cut_short and ended.forfeited:
        result = outcomes.forfeit_result(state, ended.cause, ended.forfeited)
    else:
        result = outcomes.played_result(state, "ruled" if state.score.winner is None else "passed_ace")
    return e.ResultRevised(*astuple(result))


def by_the_hands(state: MatchState) -> e.ResultRevised:
    """The result in force, by the present score. A forfeit stays one."""
    assert state.result is not None
    if state.result.forfeited:
        result = outcomes.forfeit_result(state, state.result.cause, state.result.forfeited)
    else:
        result = outcomes.played_result(state, "ruled" if state.score.winner is None else "passed_ace")
    return e.ResultRevised(*astuple(result))


def follows_the_hands(state: MatchState) -> bool:
    """Whether a ruling on a hand changes the result. An official's does only as a forfeit at that score."""
    result = state.result
    if result is None or not state.is_result_given:
        return result is not None
    return (
        bool(result.forfeited) and not result.points and result.levels == outcomes.final_levels(state.score)
    )


def follow_the_hands(pending: PendingEvents) -> None:
    """After a hand is overruled in a match whose result `follows_the_hands`."""
    state = pending.state
    pending.add(by_the_hands(state) if state.is_result_given else by_the_play(state))


def can_reopen(state: MatchState) -> bool:
    """Whether a match that is over has hands left to play."""
    if state.ending is None:
        return False
    if not state.ending.had_started:
        return True
    limit = outcomes.limit_reached(state, state.ending.table_time)
    is_hand_owed = limit == "time" or (limit == "hands" and state.play_off)
    return limit is None or (state.ending.was_cut_short and is_hand_owed)


def reopen(pending: PendingEvents) -> None:
    """An abandoned hand is dealt again, from a new secret: the match's record has shown the old ones."""
    require(can_reopen(pending.state), "played_out")
    pending.add(e.MatchReopened())
    state = pending.state
    if state.boards and state.closed and state.closed[-1].outcome == "abandoned":
        overrule(pending, ClosedHand(state.deal, "voided", ()))
    progress.commit_to_next_deal(pending)


def overrule(pending: PendingEvents, hand: ClosedHand) -> None:
    pending.add(e.HandOverruled(*hand, outcomes.score_if_overruled(pending.state, hand)))
