"""Asking to leave, and conceding."""

from games.engine.seats import partner_of, side_of
from games.flow import events as e
from games.flow import outcomes, progress
from games.flow.pending import PendingEvents, require
from games.flow.state import MatchState


def request(pending: PendingEvents, seat: int) -> None:
    table = pending.table
    require(table.leave is None and (table.status == "playing" or not table.settings.casual))
    pending.add(e.LeaveRequested(seat))
    end_if_all_agree(pending)


def withdraw(pending: PendingEvents, seat: int) -> None:
    require(pending.table.leave and pending.table.leave.seat == seat)
    pending.add(e.LeaveSettled(seat, "withdrawn"))


def answer(pending: PendingEvents, seat: int, *, agree: bool) -> None:
    leave = pending.table.leave
    require(seat in waiting_for(pending.table))
    assert leave is not None
    pending.add(e.LeaveAgreed(seat) if agree else e.LeaveSettled(leave.seat, "refused"))
    end_if_all_agree(pending)


def waiting_for(table: MatchState) -> list[int]:
    """Who has yet to answer. Someone whose connection has only just dropped still has a say."""
    if table.leave is None or not table.settings.casual:
        return []
    answered = (table.leave.seat, *table.leave.agreed)
    gone = [index for index, seat in enumerate(table.seats) if seat.is_away and seat.autopilot]
    return [seat for seat in table.people if seat not in answered and seat not in gone]


def end_if_all_agree(pending: PendingEvents) -> None:
    table = pending.table
    if table.leave and table.settings.casual and not waiting_for(table):
        pending.add(e.LeaveSettled(table.leave.seat, "granted"))
        progress.end_without_result(pending, "agreed")


def leave(pending: PendingEvents, seat: int) -> None:
    table = pending.table
    require(table.settings.casual)
    if table.status == "waiting":
        pending.add(e.SeatFreed(seat, "left"))
    elif all(table.seats[other].autopilot == "left" for other in table.people if other != seat):
        progress.end_without_result(pending, "deserted")
    else:
        pending.add(e.AutopilotEngaged(seat, "left"))


def concede(pending: PendingEvents, seat: int, *, offered: bool) -> None:
    table = pending.table
    require(not table.settings.casual and table.seats[seat].conceding != offered)
    pending.add(e.ConcessionOffered(seat) if offered else e.ConcessionWithdrawn(seat))
    partner = table.seats[partner_of(seat)]
    if offered and (partner.conceding or partner.bot):
        progress.end(pending, outcomes.forfeit_result(table, "conceded", (side_of(seat),)))
