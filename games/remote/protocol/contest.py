"""Plays the arena's boards with outside bots, which must be notified of each move as it is made."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from games.bots import Bot
from games.bots.arena import Outcome, open_board
from games.engine.commands import Move
from games.engine.events import HandDealt, HandEvent
from games.engine.hand import apply, decide, default_move, replay
from games.engine.match import hand_points
from games.engine.seats import Order, side_of
from games.engine.state import HandState
from games.engine.views import seat_view
from games.remote.protocol.loopback import BotConnection
from games.remote.protocol.notices import NoticeBuilder, game_over, game_result
from games.remote.protocol.questions import question_for

Side: TypeAlias = tuple[Bot, Bot] | tuple[BotConnection, BotConnection]


def play_boards(first: Side, second: Side, boards: int, seed: int) -> Iterator[tuple[Outcome, Outcome]]:
    """Each hand is a game of its own. The result is by the seats of the last, where `second` is side 0."""
    connections = [player for player in (*first, *second) if isinstance(player, BotConnection)]
    wins = [0, 0]
    for number in range(boards):
        opening, outcomes = _with_counts_shown(open_board(seed, number)), []
        for turned, (one, other) in enumerate([(first, second), (second, first)]):
            order = _play_hand(opening, [one[0], other[0], one[1], other[1]])
            outcomes.append(Outcome(side_of(order[0]) ^ turned, hand_points(order)))
            wins[outcomes[-1].winner] += 1
            for connection in connections:
                connection.tell(game_over(sum(wins), 2 * boards))
        yield outcomes[0], outcomes[1]
    for connection in connections:
        connection.tell(game_result((wins[1], wins[0]), draws=0))


def _with_counts_shown(opening: Sequence[HandEvent]) -> list[HandEvent]:
    return [
        replace(event, options=event.options | {"show_counts": "always"})
        if isinstance(event, HandDealt)
        else event
        for event in opening
    ]


def _play_hand(opening: Sequence[HandEvent], players: Sequence[Bot | BotConnection]) -> Order:
    builders = [
        (player, NoticeBuilder(seat))
        for seat, player in enumerate(players)
        if isinstance(player, BotConnection)
    ]

    def announce(event: HandEvent) -> None:
        for connection, builder in builders:
            for notice in builder.tell(event, cards_open=True):
                connection.tell(notice)

    for event in opening:
        announce(event)
    state = replay(opening)
    while state.awaited:
        seat = state.awaited[0]
        for event in decide(state, _move(players[seat], state, seat)):
            state = apply(state, event)
            announce(event)
    return state.order


def _move(player: Bot | BotConnection, state: HandState, seat: int) -> Move:
    view = seat_view(state, seat)
    if not isinstance(player, BotConnection):
        return player.choose(view)
    return player.ask(question_for(view, (state.level, state.level))) or default_move(state, seat)
