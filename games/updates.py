"""The message that carries a match's new state to its sockets, each of which takes its own part."""

from collections.abc import Sequence
from typing import Any

from core.realtime.frames import as_json
from games import clock
from games.engine.seats import SEATS
from games.flow import views
from games.flow.records import Record
from games.flow.state import MatchState

MAX_EVENTS = 200
_SPECTATOR = len(SEATS)


def group_of(match_id: int) -> str:
    return f"match.{match_id}"


def update_message(state: MatchState, records: Sequence[Record], since: int) -> dict[str, Any]:
    """What all viewers have in common is worked out and written as JSON only once."""
    records = records[-MAX_EVENTS:]
    shared = {
        "type": "update",
        "seq": state.seq,
        "since": state.seq - len(records),
        "now": clock.now(),
        "table": views.table_view(state),
        "hand": views.hand_view(state),
    }
    private = () if all(map(views.looks_the_same_to_all, records)) else records
    if not private:
        shared["events"] = [views.event_view(record, None) for record in records]
    own = [_own_part(state, private, seat) if state.seats[seat].is_person else "" for seat in SEATS]
    return {
        "type": "table.updated",
        "seq": state.seq,
        "since": since,
        "hash": state.hash,
        "over": state.is_over,
        "players": state.players,
        "connections": [seat.connection for seat in state.seats],
        "shared": as_json(shared).removesuffix("}"),
        "own": [*own, _own_part(state, private, None)],
    }


def frame_for(message: dict[str, Any], seat: int | None) -> str:
    return f"{message['shared']},{message['own'][_SPECTATOR if seat is None else seat]}"


def _own_part(state: MatchState, private: Sequence[Record], seat: int | None) -> str:
    part: dict[str, Any] = {"you": None if seat is None else views.own_view(state, seat)}
    if private:
        part["events"] = [views.event_view(record, seat) for record in private]
    return as_json(part).removeprefix("{")
