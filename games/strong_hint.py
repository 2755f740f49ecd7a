"""The `strong` bot's choice as the first hint. It waits on another process, so it is no part of `flow`."""

import asyncio
from typing import Any

from core.subprocesses import SubprocessFailed
from games.engine.commands import PlayCards
from games.engine.plays import judge_play
from games.engine.views import seat_view
from games.flow.state import MatchState
from games.flow.views import play_view
from games.strong_pools import ask_for_hint

_TIMEOUT_SECONDS = 1.5


async def with_strong_hint(
    suggested: dict[str, Any], table: MatchState, player: str | None
) -> dict[str, Any]:
    """At a casual table, puts the choice of `strong` first among suggested plays, or sets `advises_pass`.

    The suggestions stay as they are if the table has moved on since, or the bot does not answer in time.
    """
    seat = table.seat_of(player)
    if (
        not table.settings.casual
        or table.seq != suggested["seq"]
        or seat is None
        or seat not in table.awaited
    ):
        return suggested
    assert table.hand is not None
    view = seat_view(table.hand, seat)
    if view.phase != "play" or not suggested["plays"]:
        return suggested
    try:
        move = await asyncio.wait_for(asyncio.wrap_future(ask_for_hint(view)), _TIMEOUT_SECONDS)
    except (TimeoutError, SubprocessFailed):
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
