"""The little of a match's state that a list of many tables shows."""

from typing import TypedDict

from games.flow.state import MatchState


class Summary(TypedDict):
    levels: list[str]
    hand: int  # the one in play, or the last; voided hands are not counted
    deal: int
    deals_closed: int
    ends_at: int | None  # milliseconds since 1970
    paused: str | None  # the cause
    unready: list[int]
    late: bool
    away: list[int]
    autopilot: list[int]
    leave_request: int | None  # the seat
    receipt: str


def summarise(table: MatchState) -> Summary:
    live = not table.is_over
    return Summary(
        levels=list(table.result.levels if table.result else table.score.levels),
        hand=table.score.hands + table.in_hand,
        deal=table.deal,
        deals_closed=len(table.closed),
        ends_at=None if table.time_limit is None else table.wall_time(table.time_limit),
        paused=table.pause.cause if table.pause else None,
        unready=list(table.unready) if live else [],
        late=table.late or (table.unattended and table.status == "waiting"),
        away=[index for index, seat in enumerate(table.seats) if live and seat.is_away],
        autopilot=[index for index, seat in enumerate(table.seats) if live and seat.autopilot],
        leave_request=table.leave.seat if table.leave else None,
        receipt=table.receipt,
    )
