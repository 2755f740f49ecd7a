"""What a seat's commands do."""

from games.flow import events as e
from games.flow import leaving, progress
from games.flow.ledger import Ledger, require
from games.flow.messages import Message
from games.flow.table import Table


def carry_out(ledger: Ledger, seat: int, command: Message) -> None:
    """Raises TableRefusal, or the engine's Refusal; the ledger is then to be thrown away."""
    require(not ledger.table.is_over, "match_over")
    if command.is_move:
        _move(ledger, seat, command)
    elif command.type == "ready":
        _ready(ledger, seat)
    elif command.type == "entropy":
        require(may_stir(ledger.table, seat))
        ledger.add(e.EntropyAdded(ledger.table.deal + 1, seat, command.entropy))
    elif command.type == "autopilot":
        _autopilot(ledger, seat, on=command.on)
    elif command.type == "request_leave":
        (leaving.request if command.on else leaving.withdraw)(ledger, seat)
    elif command.type == "answer_leave":
        require(ledger.table.leave is None or command.seq >= ledger.table.leave.seq, "stale")
        leaving.answer(ledger, seat, agree=command.agree)
    elif command.type == "leave":
        leaving.leave(ledger, seat)
    else:
        leaving.concede(ledger, seat, offered=command.on)


def may_stir(table: Table, seat: int) -> bool:
    return not (table.is_over or table.in_hand or table.entropy[seat] or table.boards)


def _move(ledger: Ledger, seat: int, command: Message) -> None:
    table = ledger.table
    require(table.turns[seat].seq <= command.seq <= table.seq, "stale")
    require(not table.pause, "paused")
    require(table.in_hand, "hand_over" if table.hand else "not_your_turn")
    if table.seats[seat].autopilot:
        ledger.add(e.AutopilotReleased(seat))
    progress.make_move(ledger, command.move(seat))


def _ready(ledger: Ledger, seat: int) -> None:
    require(not ledger.table.seats[seat].ready)
    ledger.add(e.Readied(seat))
    progress.start_if_ready(ledger, seat)


def _autopilot(ledger: Ledger, seat: int, *, on: bool) -> None:
    require(ledger.table.status == "playing" and on != bool(ledger.table.seats[seat].autopilot))
    ledger.add(e.AutopilotEngaged(seat, "asked") if on else e.AutopilotReleased(seat))
