"""Asking to leave, and conceding."""

from games.engine.seats import partner_of, side_of
from games.flow import events as e
from games.flow import outcomes, progress
from games.flow.pending import PendingEvents, require
from games.flow.state import MatchState


def request(pending: PendingEvents, seat: int) -> None:
    state = pending.state
    require(state.leave is None and (state.status == "playing" or not state.settings.casual))
    pending.add(e.LeaveRequested(seat))
    end_if_all_agree(pending)


def withdraw(pending: PendingEvents, seat: int) -> None:
    require(pending.state.leave and pending.state.leave.seat == seat)
    pending.add(e.LeaveSettled(seat, "withdrawn"))


def answer(pending: PendingEvents, seat: int, *, agree: bool) -> None:
    leave = pending.state.leave
    require(seat in waiting_for(pending.state))
    assert leave is not None
    pending.add(e.LeaveAgreed(seat) if agree else e.LeaveSettled(leave.seat, "refused"))
    end_if_all_agree(pending)


def waiting_for(state: MatchState) -> list[int]:
    """Who has yet to answer. Someone whose connection has only just dropped is still asked."""
    if state.leave is None or not state.settings.casual:
        return []
    answered = (state.leave.seat, *state.leave.agreed)
    gone = [index for index, seat in enumerate(state.seats) if seat.is_away and seat.autopilot]
    return [seat for seat in state.people if seat not in answered and seat not in gone]


def end_if_all_agree(pending: PendingEvents) -> None:
    state = pending.state
    if state.leave and state.settings.casual and not waiting_for(state):
        pending.add(e.LeaveSettled(state.leave.seat, "granted"))
        progress.end_without_result(pending, "agreed")


def leave(pending: PendingEvents, seat: int) -> None:
    state = pending.state
    require(state.settings.casual)
    if state.status == "waiting":
        pending.add(e.SeatFreed(seat, "left"))
    elif all(state.seats[other].autopilot == "left" for other in state.people if other != seat):
        progress.end_without_result(pending, "deserted")
    else:
        pending.add(e.AutopilotEngaged(seat, "left"))


def concede(pending: PendingEvents, seat: int, *, offered: bool) -> None:
    state = pending.state
    require(not state.settings.casual and state.seats[seat].conceding != offered)
    pending.add(e.ConcessionOffered(seat) if offered else e.ConcessionWithdrawn(seat))
    partner = state.seats[partner_of(seat)]
    if offered and (partner.conceding or partner.bot):
        progress.end(pending, outcomes.forfeit_result(state, "conceded", (side_of(seat),)))
