"""Unusual events in a hand, flagged for a referee. None of them proves cheating."""

from collections.abc import Sequence
from statistics import median
from typing import Any, TypeAlias

from games.engine.events import Passed
from games.engine.plays import legal_plays
from games.flow import events as e
from games.replay.hands import Moment

Anomaly: TypeAlias = dict[str, Any]

_LONG_PAUSE_MS = 8000
_TIMES_THE_USUAL = 3
# The longest ordinary play, so whoever holds no more may go out at any turn.
_NEARLY_OUT = 6


def anomalies_in(moments: Sequence[Moment]) -> dict[int, Anomaly]:
    """By event number."""
    return {moment.record.number: anomaly for moment in moments if (anomaly := _anomaly(moment, moments))}


def _anomaly(moment: Moment, moments: Sequence[Moment]) -> Anomaly | None:
    match event := moment.record.event:
        case Passed() if not moment.record.auto:
            return _long_pause(moment, event.seat, moments)
        case e.Disconnected():
            return _deciding_disconnect(moment, event.seat)
        case e.Connected() if moment.before.seats[event.seat].device not in ("", event.device):
            return {"kind": "new_device"}
    return None


def _long_pause(moment: Moment, seat: int, moments: Sequence[Moment]) -> Anomaly | None:
    hand, thinking_ms = moment.before.hand, moment.thinking_ms or 0
    if hand is None or thinking_ms < _LONG_PAUSE_MS:
        return None
    others = [
        other.thinking_ms
        for other in moments
        if other is not moment
        and other.thinking_ms is not None
        and not other.record.auto
        and getattr(other.record.event, "seat", None) == seat
    ]
    usual_ms = round(median(others)) if others else None
    if usual_ms is not None and thinking_ms < _TIMES_THE_USUAL * usual_ms:
        return None
    could_beat = bool(legal_plays(hand.holdings[seat], hand.level, hand.to_beat))
    return {"kind": "long_pause", "usual_ms": usual_ms, "could_beat": could_beat}


def _deciding_disconnect(moment: Moment, seat: int) -> Anomaly | None:
    hand = moment.before.hand
    if hand is None or seat in hand.order:
        return None
    cards, holder = min((len(holding), holder) for holder, holding in enumerate(hand.holdings) if holding)
    if cards > _NEARLY_OUT:
        return None
    return {"kind": "deciding_disconnect", "holder": holder, "cards": cards, "on_turn": seat in hand.awaited}
