"""What a viewer may see of a match, in the shapes of docs/table-protocol.md.

A viewer is a seat, or None for a spectator. Cards come only by way of the engine's own views.
"""

import functools
from dataclasses import asdict
from typing import Any

from games.engine import views as engine_views
from games.engine.combinations import Reading, wild_meanings
from games.engine.events import CardsPlayed
from games.engine.state import Action
from games.flow import events as e
from games.flow import leaving, timers
from games.flow.commands import may_add_entropy
from games.flow.records import Record
from games.flow.state import MatchState

# An event or a field that is not listed here stays hidden: salts, secrets, hashes and devices among them.
_PUBLIC_FIELDS: dict[type, tuple[str, ...]] = {
    e.MatchCreated: ("options", "players"),
    e.SeatTaken: ("seat", "player"),
    e.SeatFreed: ("seat", "cause"),
    e.Connected: ("seat",),
    e.Disconnected: ("seat", "cause"),
    e.Readied: ("seat",),
    e.SeatsLate: ("seats",),
    e.MatchStarted: ("late_side",),
    e.DealCommitted: ("deal", "shuffle_version", "commitment"),
    e.EntropyAdded: ("deal", "seat"),
    e.HandRewound: ("before",),
    e.HandClosed: ("deal", "outcome", "order"),
    e.HandOverruled: ("deal", "outcome", "order"),
    e.AutopilotEngaged: ("seat", "cause"),
    e.AutopilotReleased: ("seat",),
    e.Paused: ("cause",),
    e.TimeAdded: ("seconds",),
    e.TimeTakenBack: ("seconds",),
    e.OutageCredited: ("down_ms", "grace_ms"),
    e.LeaveRequested: ("seat",),
    e.LeaveAgreed: ("seat",),
    e.LeaveSettled: ("seat", "outcome"),
    e.ConcessionOffered: ("seat",),
    e.ConcessionWithdrawn: ("seat",),
    e.Ruled: ("ruling", "kind", "about", "seat", "revokes"),
    e.MatchEnded: ("cause", "winner", "levels", "forfeited", "points"),
    e.ResultRevised: ("cause", "winner", "levels", "forfeited", "points"),
}


def event_view(record: Record, seat: int | None) -> dict[str, Any]:
    event = record.event
    if type(event) in _PUBLIC_FIELDS:
        fields = {name: getattr(event, name) for name in _PUBLIC_FIELDS[type(event)]}
    else:
        fields = engine_views.event_view(event, seat)
    return {"seq": record.number, "type": record.type, "at": record.at, "auto": record.auto, **fields}


def looks_the_same_to_all(record: Record) -> bool:
    return not isinstance(record.event, engine_views.PARTLY_PRIVATE)


def table_view(state: MatchState) -> dict[str, Any]:
    return {
        "status": state.status,
        "casual": state.settings.casual,
        "seats": [_seat(state, index) for index in range(4)],
        "levels": state.score.levels,
        "points": (state.result and state.result.points) or state.score.points,
        "hands_played": state.score.hands,
        "max_hands": state.settings.max_hands,
        "fixed_level": state.rules.fixed_level,
        "duplicate": bool(state.boards),
        "play_off": state.play_off,
        "ends_at": _wall_time(state, state.time_limit),
        "paused": state.pause and state.pause._asdict(),
        "countdown": _countdown(state),
        "leave": _leave(state),
        "last_hand": _last_hand(state),
        "commitment": state.committed and state.committed.commitment,
        "result": state.result and {**result_view(state.result), "receipt": state.receipt},
    }


def result_view(result: e.MatchEnded) -> dict[str, Any]:
    """It has `points` only if an official gave them. Records of release 0.1.0 repeat it without."""
    return {name: value for name, value in asdict(result).items() if name != "points" or value}


def hand_view(state: MatchState) -> dict[str, Any] | None:
    if state.hand is None:
        return None
    view = engine_views.seat_view(state.hand, None)
    return {
        "deal": state.deal,
        "phase": view.phase if state.in_hand else "over",
        "level": view.level,
        "owner": state.hand_owner,
        "awaited": state.awaited,
        "counts": view.counts,
        "actions": [action and _action(action, view.level) for action in view.actions],
        "to_beat": view.to_beat_seat,
        "partner_lead": view.partner_lead,
        "order": view.order,
        "leader": view.leader,
        "shown_card": view.shown_card,
        "payers": view.payers,
        "refused_by": view.refused_by,
        "tributes": view.tributes,
        "returns": view.returns,
    }


def own_view(state: MatchState, seat: int) -> dict[str, Any]:
    view = state.hand and engine_views.seat_view(state.hand, seat)
    return {
        "seat": seat,
        "holding": view.holding if view else (),
        "choices": view.tribute_choices if view and state.in_hand else (),
        "offered": view.offered if view else None,
        "may_stir": may_add_entropy(state, seat),
    }


@functools.lru_cache(maxsize=4096)
def play_view(cards: tuple[str, ...], reading: Reading, level: str) -> dict[str, Any]:
    """Cached, so only read it: a play stays on show for several updates, and most hints are the same few."""
    laid, means = zip(*wild_meanings(cards, reading, level), strict=True)
    return {
        "reading": str(reading),
        "kind": reading.kind,
        "rank": reading.rank,
        "cards": laid,
        "means": means,
    }


def _action(action: Action, level: str) -> dict[str, Any] | str:
    return play_view(action.cards, action.reading, level) if isinstance(action, CardsPlayed) else "pass"


def _wall_time(state: MatchState, table_time: int | None) -> int | None:
    return None if table_time is None else state.wall_time(table_time)


def _seat(state: MatchState, index: int) -> dict[str, Any]:
    seat = state.seats[index]
    on_the_clock = index in state.awaited and seat.is_person and not seat.autopilot
    return {
        "player": seat.player,
        "ready": seat.ready,
        "away": seat.is_away and not state.is_over,
        "autopilot": seat.autopilot,
        "conceding": seat.conceding,
        "deadline": state.wall_time(timers.turn_ends(state, index)) if on_the_clock else None,
    }


def _countdown(state: MatchState) -> dict[str, Any] | None:
    if state.status == "playing" and not state.in_hand:
        return {"kind": "next_hand", "seats": (), "until": state.wall_time(timers.break_ends(state))}
    if state.countdown_since is None:
        return None
    until = _wall_time(state, timers.countdown_ends(state))
    return {"kind": "late" if state.late else "ready", "seats": state.unready, "until": until}


def _leave(state: MatchState) -> dict[str, Any] | None:
    if state.leave is None:
        return None
    until = _wall_time(state, timers.leave_request_ends(state))
    return {"seat": state.leave.seat, "waiting_for": leaving.waiting_for(state), "until": until}


def _last_hand(state: MatchState) -> dict[str, Any] | None:
    if state.in_hand or not state.closed or state.closed[-1].outcome == "abandoned":
        return None
    hand, change = state.closed[-1], state.score.change
    explained = [asdict(side) for side in change] if change and hand.counts else None
    return {"outcome": hand.outcome, "order": hand.order, "change": explained}
