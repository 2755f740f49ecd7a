"""What a seat's commands do."""

from games.flow import events as e
from games.flow import leaving, progress
from games.flow.messages import Message
from games.flow.pending import PendingEvents, require
from games.flow.state import MatchState


def carry_out(pending: PendingEvents, seat: int, command: Message) -> None:
    """Raises TableRefusal, or the engine's Refusal; the ledger is then to be thrown away."""
    require(not pending.table.is_over, "match_over")
    if command.is_move:
        _move(pending, seat, command)
    elif command.type == "ready":
        _ready(pending, seat)
    elif command.type == "entropy":
        require(may_stir(pending.table, seat))
        pending.add(e.EntropyAdded(pending.table.deal + 1, seat, command.entropy))
    elif command.type == "autopilot":
        _autopilot(pending, seat, on=command.on)
    elif command.type == "request_leave":
        (leaving.request if command.on else leaving.withdraw)(pending, seat)
    elif command.type == "answer_leave":
        require(pending.table.leave is None or command.seq >= pending.table.leave.seq, "stale")
        leaving.answer(pending, seat, agree=command.agree)
    elif command.type == "leave":
        leaving.leave(pending, seat)
    else:
        leaving.concede(pending, seat, offered=command.on)


def may_stir(table: MatchState, seat: int) -> bool:
    return not (table.is_over or table.in_hand or table.entropy[seat] or table.boards)


def _move(pending: PendingEvents, seat: int, command: Message) -> None:
    table = pending.table
    require(table.turns[seat].seq <= command.seq <= table.seq, "stale")
    require(not table.pause, "paused")
    require(table.in_hand, "hand_over" if table.hand else "not_your_turn")
    if table.seats[seat].autopilot:
        pending.add(e.AutopilotReleased(seat))
    progress.make_move(pending, command.move(seat))


def _ready(pending: PendingEvents, seat: int) -> None:
    require(not pending.table.seats[seat].ready)
    pending.add(e.Readied(seat))
    progress.start_if_ready(pending, seat)


def _autopilot(pending: PendingEvents, seat: int, *, on: bool) -> None:
    require(pending.table.status == "playing" and on != bool(pending.table.seats[seat].autopilot))
    pending.add(e.AutopilotEngaged(seat, "asked") if on else e.AutopilotReleased(seat))
