"""Answers to a seat's questions about its own cards."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import Any

from games.bots.opinions import ask_for_hint
from games.bots.thinkers import ThinkerFailed
from games.engine.combinations import beats, readings
from games.engine.commands import PlayCards
from games.engine.plays import Play, hints, judge_play, straight_flushes
from games.engine.views import SeatView, seat_view
from games.flow.ledger import require
from games.flow.table import Table
from games.flow.views import play_view

_OPINION_SECONDS = 1.5


def check_cards(table: Table, seat: int, cards: Sequence[str]) -> dict[str, Any]:
    view = _view(table, seat)
    if Counter(cards) - Counter(view.holding):
        return {"readings": [], "code": "cards_not_held"}
    plays = [
        play_view(cards, reading, view.level)
        | {"legal": view.to_beat is None or beats(reading, view.to_beat, view.level)}
        for reading in readings(cards, view.level)
    ]
    if any(play["legal"] for play in plays):
        return {"readings": plays, "code": None}
    return {"readings": plays, "code": "does_not_beat" if plays else "not_a_combination"}


def suggest_plays(table: Table, seat: int) -> dict[str, Any]:
    view = _view(table, seat)

    def shown(plays: Sequence[Play]) -> list[dict[str, Any]]:
        return [play_view(play.cards, play.reading, view.level) for play in plays]

    return {
        "seq": table.seq,
        "plays": shown(hints(view.holding, view.level, view.to_beat)),
        "straight_flushes": shown(straight_flushes(view.holding, view.level)),
    }


async def with_opinion(suggested: dict[str, Any], table: Table, player: str | None) -> dict[str, Any]:
    """At a casual table, puts the choice of `strong` first among suggested plays, or sets `advises_pass`.

    The suggestions stay as they are if the table has moved on since, or no opinion comes in time.
    """
    seat = table.seat_of(player)
    if (
        not table.settings.casual
        or table.seq != suggested["seq"]
        or seat is None
        or seat not in table.awaited
    ):
        return suggested
    view = _view(table, seat)
    if view.phase != "play" or not suggested["plays"]:
        return suggested
    try:
        move = await asyncio.wait_for(asyncio.wrap_future(ask_for_hint(view)), _OPINION_SECONDS)
    except (TimeoutError, ThinkerFailed):
        return suggested
    if not isinstance(move, PlayCards):
        return suggested | {"advises_pass": True}
    first = play_view(move.cards, judge_play(move.cards, move.reading, view.level, view.to_beat), view.level)
    others = [
        play
        for play in suggested["plays"]
        if (play["reading"], len(play["cards"])) != (first["reading"], len(move.cards))
    ]
    return suggested | {"plays": [first, *others]}


def _view(table: Table, seat: int) -> SeatView:
    require(table.hand)
    assert table.hand is not None
    return seat_view(table.hand, seat)
