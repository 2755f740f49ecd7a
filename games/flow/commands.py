"""What a seat's commands do."""

from games.flow import events as e
from games.flow import leaving, progress
from games.flow.messages import Message
from games.flow.pending import PendingEvents, require
from games.flow.state import MatchState


def execute(pending: PendingEvents, seat: int, command: Message) -> None:
    """Raises TableRefusal, or the engine's Refusal; `pending` must then be discarded."""
    require(not pending.state.is_over, "match_over")
    if command.is_move:
        _move(pending, seat, command)
    elif command.type == "ready":
        _ready(pending, seat, command.entropy)
    elif command.type == "entropy":
        require(may_add_entropy(pending.state, seat))
        pending.add(e.EntropyAdded(pending.state.deal + 1, seat, command.entropy))
    elif command.type == "autopilot":
        _autopilot(pending, seat, on=command.on)
    elif command.type == "request_leave":
        (leaving.request if command.on else leaving.withdraw)(pending, seat)
    elif command.type == "answer_leave":
        require(pending.state.leave is None or command.seq >= pending.state.leave.seq, "stale")
        leaving.answer(pending, seat, agree=command.agree)
    elif command.type == "leave":
        leaving.leave(pending, seat)
    else:
        leaving.concede(pending, seat, offered=command.on)


def may_add_entropy(state: MatchState, seat: int) -> bool:
    return not (state.is_over or state.in_hand or state.entropy[seat] or state.boards)


def _move(pending: PendingEvents, seat: int, command: Message) -> None:
    state = pending.state
    require(state.turns[seat].seq <= command.seq <= state.seq, "stale")
    require(not state.pause, "paused")
    require(state.in_hand, "hand_over" if state.hand else "not_your_turn")
    if state.seats[seat].autopilot:
        pending.add(e.AutopilotReleased(seat))
    progress.make_move(pending, command.move(seat))


def _ready(pending: PendingEvents, seat: int, entropy: str) -> None:
    require(not pending.state.seats[seat].ready)
    if entropy and may_add_entropy(pending.state, seat):
        pending.add(e.EntropyAdded(pending.state.deal + 1, seat, entropy))
    pending.add(e.Readied(seat))
    progress.start_if_ready(pending, seat)


def _autopilot(pending: PendingEvents, seat: int, *, on: bool) -> None:
    require(pending.state.status == "playing" and on != bool(pending.state.seats[seat].autopilot))
    pending.add(e.AutopilotEngaged(seat, "asked") if on else e.AutopilotReleased(seat))
