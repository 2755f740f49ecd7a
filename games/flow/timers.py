"""What happens by itself when time passes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.bots import make_bot
from games.engine.commands import Move
from games.engine.hand import default_move
from games.engine.seats import side_of
from games.engine.views import seat_view
from games.flow import events as e
from games.flow import leaving, outcomes, progress
from games.flow.pending import PendingEvents
from games.flow.state import MatchState, Turn

_AUTOPILOT = "basic"
# This bot is too slow to think under a match's lock. If its move is this late, the autopilot makes one.
_THINKER, _THINKER_SECONDS = "strong", 4
# A host steps out of the browser to send the link around, and friends take their time.
_EMPTY_ROOM_SECONDS = 3600
# With neither side ready no countdown starts, so after this long the referee is told.
_UNATTENDED_SECONDS = 300


class Timer(NamedTuple):
    due: int  # in table time
    action: Callable[[PendingEvents, int], None]
    seat: int = 0


class Question(NamedTuple):
    """A decision that has been put to a bot that thinks elsewhere."""

    seat: int
    turn: Turn


def next_timer(table: MatchState) -> Timer | None:
    if table.is_over or table.pause:
        return None
    timers = _before_the_start(table) if table.status == "waiting" else _in_play(table)
    return min(timers, key=lambda timer: timer.due, default=None)


def next_deadline(table: MatchState) -> int | None:
    """A table with a question open is due all the while, first to have it asked and then for the answer."""
    timer = next_timer(table)
    if timer is None:
        return None
    return table.wall_time(min([timer.due, *(question.turn.since for question in open_questions(table))]))


def open_questions(table: MatchState) -> list[Question]:
    if table.is_over or table.pause:
        return []
    return [Question(seat, table.turns[seat]) for seat in table.awaited if table.seats[seat].bot == _THINKER]


def take_answer(pending: PendingEvents, question: Question, move: Move) -> None:
    """Makes the move if the question is still open, and once the bots' usual pause has passed."""
    table = pending.table
    if question in open_questions(table) and pending.now >= _after(
        question.turn.since, table.settings.bot_seconds
    ):
        progress.make_move(pending, move, "bot")


def fire_next(pending: PendingEvents, *, early: bool = False) -> bool:
    """Carries out the first timer if it is due, or `early` even if it is not. Says whether it did."""
    timer = next_timer(pending.table)
    if timer is None or (timer.due > pending.now and not early):
        return False
    timer.action(pending, timer.seat)
    return True


def turn_ends(table: MatchState, seat: int) -> int:
    """For an awaited seat that a person is playing."""
    assert table.hand is not None
    settings = table.settings
    if table.hand.phase == "play":
        seconds = settings.opening_lead_seconds if table.hand.is_opening_lead else settings.turn_seconds
    else:
        seconds = settings.tribute_seconds if table.hand.phase == "tribute" else settings.return_seconds
    return _after(table.turns[seat].since, seconds)


def countdown_ends(table: MatchState) -> int | None:
    """When the seats that are not ready become late, or, once they are, forfeit."""
    steps = table.settings.lateness
    if table.countdown_since is None or (table.late and not steps):
        return None
    return _after(table.countdown_since, table.settings.ready_seconds + (steps[-1][0] if table.late else 0))


def break_ends(table: MatchState) -> int:
    return _after(table.break_since, table.settings.between_hands_seconds)


def leave_request_ends(table: MatchState) -> int | None:
    return (
        _after(table.leave.since, table.settings.leave_seconds)
        if table.leave and table.settings.casual
        else None
    )


def _after(since: int, seconds: float) -> int:
    return since + round(seconds * 1000)


def _before_the_start(table: MatchState) -> Iterator[Timer]:
    if (due := countdown_ends(table)) is not None:
        yield Timer(due, _end_countdown)
    if not table.settings.casual and table.countdown_since is None and not table.unattended:
        yield Timer(_after(0, _UNATTENDED_SECONDS), _report_unattended)
    if table.settings.casual and all(table.seats[seat].is_away for seat in table.people):
        yield Timer(_after(table.quiet_since, _EMPTY_ROOM_SECONDS), _desert)


def _in_play(table: MatchState) -> Iterator[Timer]:
    """Of two timers that are due together, the one named first here goes first."""
    settings, seats = table.settings, table.seats
    away = [index for index, seat in enumerate(seats) if seat.is_away]
    if away and len(away) == (len(table.people) if settings.casual else len(seats)):
        patience = settings.deserted_seconds if settings.casual else settings.away_seconds
        yield Timer(_after(max(seats[seat].away_since for seat in away), patience), _desert)
    for seat in away:
        if not seats[seat].autopilot:
            yield Timer(_after(seats[seat].away_since, settings.away_seconds), _stand_in, seat)
    if (due := leave_request_ends(table)) is not None:
        yield Timer(due, _let_request_lapse)
    if not table.in_hand:
        yield Timer(break_ends(table), _deal_next)
    for seat in table.awaited:
        if seats[seat].autopilot or seats[seat].bot:
            seconds = settings.bot_seconds + (_THINKER_SECONDS if seats[seat].bot == _THINKER else 0)
            yield Timer(_after(table.turns[seat].since, seconds), _move_by_bot, seat)
        else:
            yield Timer(turn_ends(table, seat), time_out, seat)


def _end_countdown(pending: PendingEvents, _: int) -> None:
    table = pending.table
    if table.settings.casual:
        pending.add(e.SeatFreed(table.unready[0], "not_ready"))
    elif table.late:
        progress.end(pending, outcomes.forfeit_result(table, "late", (side_of(table.unready[0]),)))
    else:
        pending.add(e.SeatsLate(table.unready))


def _report_unattended(pending: PendingEvents, _: int) -> None:
    pending.add(e.SeatsLate(pending.table.unready))


def _desert(pending: PendingEvents, _: int) -> None:
    if pending.table.settings.casual:
        progress.end_without_result(pending, "deserted")
    else:
        pending.add(e.Paused("deserted"))


def _stand_in(pending: PendingEvents, seat: int) -> None:
    pending.add(e.AutopilotEngaged(seat, "away"))
    leaving.end_if_all_agree(pending)


def _let_request_lapse(pending: PendingEvents, _: int) -> None:
    assert pending.table.leave is not None
    pending.add(e.LeaveSettled(pending.table.leave.seat, "refused"))


def _deal_next(pending: PendingEvents, _: int) -> None:
    # The round's clock may have run out during the break. A voided hand is dealt again all the same.
    if not pending.table.is_redeal_due:
        progress.end_if_decided(pending)
    if not pending.table.is_over:
        progress.deal(pending)


def _move_by_bot(pending: PendingEvents, seat: int) -> None:
    table = pending.table
    assert table.hand is not None
    name = table.seats[seat].bot
    bot = make_bot(name if name and name != _THINKER else _AUTOPILOT, seed=table.seq)
    move = bot.choose(seat_view(table.hand, seat))
    progress.make_move(pending, move, "bot" if name else "autopilot")


def time_out(pending: PendingEvents, seat: int) -> None:
    assert pending.table.hand is not None
    progress.make_move(pending, default_move(pending.table.hand, seat), "timeout")
    table = pending.table
    if not table.is_over and table.seats[seat].timeouts >= table.settings.timeouts_before_autopilot:
        pending.add(e.AutopilotEngaged(seat, "timeouts"))
