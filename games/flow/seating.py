"""Taking and freeing seats, and whether anyone is there."""

from typing import Literal

from games.flow import events as e
from games.flow import leaving, progress
from games.flow.ledger import Ledger, require
from games.flow.table import bot_name


def sit(ledger: Ledger, seat: int, player: str) -> None:
    """Takes an empty seat before the start. Someone who sits elsewhere moves."""
    table = ledger.table
    require(table.status == "waiting", "started")
    present = None if bot_name(player) else table.seat_of(player)
    if present == seat:
        return
    require(table.seats[seat].player is None, "seat_taken")
    if present is not None:
        ledger.add(e.SeatFreed(present, "left"))
    ledger.add(e.SeatTaken(seat, player))
    progress.start_if_ready(ledger, None)


def free(ledger: Ledger, seat: int) -> None:
    require(ledger.table.status == "waiting", "started")
    if ledger.table.seats[seat].player is not None:
        ledger.add(e.SeatFreed(seat, "left"))


def substitute(ledger: Ledger, seat: int, player: str) -> None:
    require(not ledger.table.is_over, "match_over")
    require(bot_name(player) or ledger.table.seat_of(player) is None, "already_seated")
    ledger.add(e.SeatTaken(seat, player))
    progress.start_if_ready(ledger, seat)


def connect(ledger: Ledger, seat: int, connection: str, device: str) -> None:
    if not ledger.table.is_over and ledger.table.seats[seat].connection != connection:
        ledger.add(e.Connected(seat, connection, device))
        # When the hall's network has dropped, the referee cannot go round every table.
        table = ledger.table
        if table.pause and table.pause.cause == "deserted" and not any(each.is_away for each in table.seats):
            ledger.add(e.Resumed())


def disconnect(ledger: Ledger, connection: str, cause: Literal["closed", "silent"]) -> None:
    """Does nothing if another device has the seat by now."""
    for seat in ledger.table.people:
        if not ledger.table.is_over and ledger.table.seats[seat].connection == connection:
            ledger.add(e.Disconnected(seat, cause))
            leaving.end_if_all_agree(ledger)
