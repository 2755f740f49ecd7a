"""Asking to leave, and conceding."""

from games.engine.seats import partner_of, side_of
from games.flow import events as e
from games.flow import outcomes, progress
from games.flow.ledger import Ledger, require
from games.flow.table import Table


def request(ledger: Ledger, seat: int) -> None:
    table = ledger.table
    require(table.leave is None and (table.status == "playing" or not table.settings.casual))
    ledger.add(e.LeaveRequested(seat))
    end_if_all_agree(ledger)


def withdraw(ledger: Ledger, seat: int) -> None:
    require(ledger.table.leave and ledger.table.leave.seat == seat)
    ledger.add(e.LeaveSettled(seat, "withdrawn"))


def answer(ledger: Ledger, seat: int, *, agree: bool) -> None:
    leave = ledger.table.leave
    require(seat in waiting_for(ledger.table))
    assert leave is not None
    ledger.add(e.LeaveAgreed(seat) if agree else e.LeaveSettled(leave.seat, "refused"))
    end_if_all_agree(ledger)


def waiting_for(table: Table) -> list[int]:
    """Who has yet to answer. Someone whose connection has only just dropped still has a say."""
    if table.leave is None or not table.settings.casual:
        return []
    answered = (table.leave.seat, *table.leave.agreed)
    gone = [index for index, seat in enumerate(table.seats) if seat.is_away and seat.autopilot]
    return [seat for seat in table.people if seat not in answered and seat not in gone]


def end_if_all_agree(ledger: Ledger) -> None:
    table = ledger.table
    if table.leave and table.settings.casual and not waiting_for(table):
        ledger.add(e.LeaveSettled(table.leave.seat, "granted"))
        progress.end_without_result(ledger, "agreed")


def leave(ledger: Ledger, seat: int) -> None:
    table = ledger.table
    require(table.settings.casual)
    if table.status == "waiting":
        ledger.add(e.SeatFreed(seat, "left"))
    elif all(table.seats[other].autopilot == "left" for other in table.people if other != seat):
        progress.end_without_result(ledger, "deserted")
    else:
        ledger.add(e.AutopilotEngaged(seat, "left"))


def concede(ledger: Ledger, seat: int, *, offered: bool) -> None:
    table = ledger.table
    require(not table.settings.casual and table.seats[seat].conceding != offered)
    ledger.add(e.ConcessionOffered(seat) if offered else e.ConcessionWithdrawn(seat))
    partner = table.seats[partner_of(seat)]
    if offered and (partner.conceding or partner.bot):
        progress.end(ledger, outcomes.forfeit_result(table, "conceded", (side_of(seat),)))
