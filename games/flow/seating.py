"""Taking and freeing seats, and whether anyone is there."""

from typing import Literal

from games.flow import events as e
from games.flow import leaving, progress
from games.flow.pending import PendingEvents, require
from games.flow.state import MatchState, bot_name


def sit(pending: PendingEvents, seat: int, player: str) -> None:
    """Takes an empty seat before the start. Someone who sits elsewhere moves."""
    state = pending.state
    require(state.status == "waiting", "started")
    present = None if bot_name(player) else state.seat_of(player)
    if present == seat:
        return
    require(state.seats[seat].player is None, "seat_taken")
    if present is not None:
        pending.add(e.SeatFreed(present, "left"))
    pending.add(e.SeatTaken(seat, player))
    progress.start_if_ready(pending, None)


def free(pending: PendingEvents, seat: int) -> None:
    require(pending.state.status == "waiting", "started")
    if pending.state.seats[seat].player is not None:
        pending.add(e.SeatFreed(seat, "left"))


def substitute(pending: PendingEvents, seat: int, player: str) -> None:
    require(not pending.state.is_over, "match_over")
    require(bot_name(player) or pending.state.seat_of(player) is None, "already_seated")
    pending.add(e.SeatTaken(seat, player))
    progress.start_if_ready(pending, seat)


def connect(pending: PendingEvents, seat: int, connection: str, device: str) -> None:
    if not pending.state.is_over and pending.state.seats[seat].connection != connection:
        pending.add(e.Connected(seat, connection, device))
        if _may_resume(pending.state):
            pending.add(e.Resumed())


def _may_resume(state: MatchState) -> bool:
    """When the hall's network has dropped, the referee cannot go round every table.

    A casual table has no referee to stop it waiting, so it goes on with the first who is back.
    """
    is_anyone_missing = any(seat.is_away and not seat.autopilot for seat in state.seats)
    is_deserted = state.pause is not None and state.pause.cause == "deserted"
    return is_deserted and (state.settings.casual or not is_anyone_missing)


def disconnect(pending: PendingEvents, connection: str, cause: Literal["closed", "silent"]) -> None:
    """Does nothing if another device has the seat by now."""
    for seat in pending.state.people:
        if not pending.state.is_over and pending.state.seats[seat].connection == connection:
            pending.add(e.Disconnected(seat, cause))
            leaving.end_if_all_agree(pending)
