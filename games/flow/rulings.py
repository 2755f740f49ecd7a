"""What an official can do to a table. Each is a new event: nothing is edited."""

from games.engine.seats import partner_of
from games.flow import events as e
from games.flow import outcomes, progress, results
from games.flow.fold import MOVES
from games.flow.pending import PendingEvents, require
from games.flow.state import ClosedHand, MatchState


def pause(pending: PendingEvents, cause: e.PauseCause) -> None:
    """A pause of the whole round, or for a call, never replaces one that the table already has."""
    state = pending.state
    if not state.is_over and (state.pause is None or (cause == "referee" and state.pause.cause != cause)):
        pending.add(e.Paused(cause))


def resume(pending: PendingEvents, only: e.PauseCause | None = None) -> None:
    if pending.state.pause and only in (None, pending.state.pause.cause):
        pending.add(e.Resumed())


def add_time(pending: PendingEvents, seconds: int) -> None:
    if not pending.state.is_over:
        pending.add(e.TimeAdded(seconds))


def take_time_back(pending: PendingEvents, seconds: int) -> None:
    if not pending.state.is_over:
        pending.add(e.TimeTakenBack(seconds))


def can_rewind(state: MatchState, before: int) -> bool:
    return state.in_hand and any(
        number == before and isinstance(event, MOVES) for number, event in state.hand_log
    )


def rewind(pending: PendingEvents, before: int) -> None:
    require(can_rewind(pending.state, before), "cannot_rewind")
    pending.add(e.HandRewound(before))


def void_hand(pending: PendingEvents, deal: int) -> None:
    _settle_hand(pending, ClosedHand(deal, "voided", ()))


def award_hand(pending: PendingEvents, deal: int, side: int) -> None:
    _settle_hand(pending, ClosedHand(deal, "awarded", (side, partner_of(side))))


def _settle_hand(pending: PendingEvents, hand: ClosedHand) -> None:
    state = pending.state
    require(1 <= hand.deal <= state.deal, "no_such_hand")
    require(state.status != "closed", "match_over")
    if state.in_hand and hand.deal == state.deal:
        progress.close_hand(pending, hand.outcome, hand.order)
        return
    require(hand not in state.closed, "no_change")
    results.overrule(pending, hand)
    if state.is_over:
        if results.follows_the_hands(state):
            results.follow_the_hands(pending)
    elif not state.in_hand or pending.state.score.winner is not None:
        progress.end_if_decided(pending)


def set_result(pending: PendingEvents, levels: tuple[str, str], winner: int | None) -> None:
    results.give(pending, e.MatchEnded("ruled", winner, levels))


def forfeit(pending: PendingEvents, sides: tuple[int, ...]) -> None:
    results.give(pending, outcomes.forfeit_result(pending.state, "ruled", sides))


def cancel(pending: PendingEvents) -> None:
    if not pending.state.is_over:
        progress.end_without_result(pending, "cancelled")


def settle_leave(pending: PendingEvents, *, granted: bool) -> None:
    """A seat that may leave goes to autopilot, until it is given to a substitute."""
    leave = pending.state.leave
    require(leave, "no_request")
    assert leave is not None
    pending.add(e.LeaveSettled(leave.seat, "granted" if granted else "refused"))
    if granted:
        pending.add(e.AutopilotEngaged(leave.seat, "left"))
        if not pending.state.seats[leave.seat].ready:
            pending.add(e.Readied(leave.seat))
            progress.start_if_ready(pending, leave.seat)
