"""The message that carries a match's new state to its sockets, each of which takes its own part."""

from collections.abc import Sequence
from typing import Any

from core.realtime.frames import as_json
from games import clock
from games.engine.seats import SEATS
from games.flow import views
from games.flow.records import Record
from games.flow.state import MatchState

MOST_EVENTS = 200
_SPECTATOR = len(SEATS)


def group_of(match_id: int) -> str:
    return f"match.{match_id}"


def update_message(table: MatchState, records: Sequence[Record], since: int) -> dict[str, Any]:
    """What all viewers have in common is worked out and written as JSON only once."""
    records = records[-MOST_EVENTS:]
    shared = {
        "type": "update",
        "seq": table.seq,
        "since": table.seq - len(records),
        "now": clock.now(),
        "table": views.table_view(table),
        "hand": views.hand_view(table),
    }
    own = [_own_part(table, records, seat) if table.seats[seat].is_person else "" for seat in SEATS]
    return {
        "type": "table.updated",
        "seq": table.seq,
        "since": since,
        "over": table.is_over,
        "players": table.players,
        "connections": [seat.connection for seat in table.seats],
        "shared": as_json(shared).removesuffix("}"),
        "own": [*own, _own_part(table, records, None)],
    }


def frame_for(message: dict[str, Any], seat: int | None) -> str:
    return f"{message['shared']},{message['own'][_SPECTATOR if seat is None else seat]}"


def _own_part(table: MatchState, records: Sequence[Record], seat: int | None) -> str:
    you = None if seat is None else views.own_view(table, seat)
    events = [views.event_view(record, seat) for record in records]
    return as_json({"you": you, "events": events}).removeprefix("{")
