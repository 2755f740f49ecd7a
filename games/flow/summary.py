"""A summary of a match's state, stored on its row for lists of many tables."""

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


def summarise(state: MatchState) -> Summary:
    live = not state.is_over
    return Summary(
        levels=list(state.result.levels if state.result else state.score.levels),
        hand=state.score.hands + state.in_hand,
        deal=state.deal,
        deals_closed=len(state.closed),
        ends_at=None if state.time_limit is None else state.wall_time(state.time_limit),
        paused=state.pause.cause if state.pause else None,
        unready=list(state.unready) if live else [],
        late=state.late or (state.unattended and state.status == "waiting"),
        away=[index for index, seat in enumerate(state.seats) if live and seat.is_away],
        autopilot=[index for index, seat in enumerate(state.seats) if live and seat.autopilot],
        leave_request=state.leave.seat if state.leave else None,
        receipt=state.receipt,
    )
