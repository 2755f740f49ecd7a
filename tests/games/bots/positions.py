"""For asking a bot about a position."""

from games.bots import make_bot
from games.engine.commands import Pass
from games.engine.views import seat_view

MANY = "D3 D3 C5 H6 C8 D9 CT DJ DQ DK CK"


def move_of(name, state):
    move = make_bot(name).choose(seat_view(state, state.awaited[0]))
    return "pass" if isinstance(move, Pass) else " ".join(sorted(move.cards))
