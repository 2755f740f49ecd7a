"""Answers to a seat's questions about its own cards."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from games.engine.combinations import beats, readings
from games.engine.plays import Play, hints, straight_flushes
from games.engine.views import SeatView, seat_view
from games.flow.pending import require
from games.flow.state import MatchState
from games.flow.views import play_view


def check_cards(state: MatchState, seat: int, cards: Sequence[str]) -> dict[str, Any]:
    view = _view(state, seat)
    if Counter(cards) - Counter(view.holding):
        return {"readings": [], "code": "cards_not_held"}
    plays = [
        play_view(tuple(cards), reading, view.level)
        | {"legal": view.to_beat is None or beats(reading, view.to_beat, view.level)}
        for reading in readings(cards, view.level)
    ]
    if any(play["legal"] for play in plays):
        return {"readings": plays, "code": None}
    return {"readings": plays, "code": "does_not_beat" if plays else "not_a_combination"}


def suggest_plays(state: MatchState, seat: int) -> dict[str, Any]:
    view = _view(state, seat)

    def shown(plays: Sequence[Play]) -> list[dict[str, Any]]:
        return [play_view(play.cards, play.reading, view.level) for play in plays]

    return {
        "seq": state.seq,
        "plays": shown(hints(view.holding, view.level, view.to_beat)),
        "straight_flushes": shown(straight_flushes(view.holding, view.level)),
    }


def _view(state: MatchState, seat: int) -> SeatView:
    require(state.hand)
    assert state.hand is not None
    return seat_view(state.hand, seat)
