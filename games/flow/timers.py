"""Timers: timeouts, countdowns, bots' moves and the next deal."""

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
# This bot is too slow to run under a match's lock. If its move is this late, the autopilot makes one.
_SLOW_BOT, _SLOW_BOT_SECONDS = "strong", 4
# Long, because the owner leaves the page to share the link, and guests may be slow to join.
_EMPTY_ROOM_SECONDS = 3600
# With neither side ready no countdown starts, so after this long the referee is told.
_UNATTENDED_SECONDS = 300


class Timer(NamedTuple):
    due: int  # in table time
    action: Callable[[PendingEvents, int], None]
    seat: int = 0


class Question(NamedTuple):
    """A request for a move from a bot that runs in another process."""

    seat: int
    turn: Turn


def next_timer(state: MatchState) -> Timer | None:
    if state.is_over:
        return None
    if state.pause:
        is_abandoned = state.settings.casual and state.pause.cause == "deserted"
        return (
            Timer(_after(_last_seen(state), state.settings.deserted_seconds), _close)
            if is_abandoned
            else None
        )
    timers = _before_the_start(state) if state.status == "waiting" else _in_play(state)
    return min(timers, key=lambda timer: timer.due, default=None)


def next_deadline(state: MatchState) -> int | None:
    """A match with an open question is always due, so that each sweep sends it or polls for the answer."""
    timer = next_timer(state)
    if timer is None:
        return None
    return state.wall_time(min([timer.due, *(question.turn.since for question in open_questions(state))]))


def open_questions(state: MatchState) -> list[Question]:
    if state.is_over or state.pause:
        return []
    return [Question(seat, state.turns[seat]) for seat in state.awaited if state.seats[seat].bot == _SLOW_BOT]


def take_answer(pending: PendingEvents, question: Question, move: Move) -> None:
    """Makes the move if the question is still open, and once the bots' usual pause has passed."""
    state = pending.state
    if question in open_questions(state) and pending.now >= _after(
        question.turn.since, state.settings.bot_seconds
    ):
        progress.make_move(pending, move, "bot")


def fire_next(pending: PendingEvents, *, early: bool = False) -> bool:
    """Carries out the first timer if it is due, or `early` even if it is not. Says whether it did."""
    timer = next_timer(pending.state)
    # By the wall clock, because table time stands still in a pause.
    if timer is None or (pending.state.wall_time(timer.due) > pending.at and not early):
        return False
    timer.action(pending, timer.seat)
    return True


def turn_ends(state: MatchState, seat: int) -> int:
    """For an awaited seat that a person is playing."""
    assert state.hand is not None
    settings = state.settings
    if state.hand.phase == "play":
        seconds = settings.opening_lead_seconds if state.hand.is_opening_lead else settings.turn_seconds
    else:
        seconds = settings.tribute_seconds if state.hand.phase == "tribute" else settings.return_seconds
    return _after(state.turns[seat].since, seconds)


def countdown_ends(state: MatchState) -> int | None:
    """When the seats that are not ready become late, or, once they are, forfeit."""
    steps = state.settings.lateness
    if state.countdown_since is None or (state.late and not steps):
        return None
    return _after(state.countdown_since, state.settings.ready_seconds + (steps[-1][0] if state.late else 0))


def break_ends(state: MatchState) -> int:
    return _after(state.break_since, state.settings.between_hands_seconds)


def leave_request_ends(state: MatchState) -> int | None:
    return (
        _after(state.leave.since, state.settings.leave_seconds)
        if state.leave and state.settings.casual
        else None
    )


def _after(since: int, seconds: float) -> int:
    return since + round(seconds * 1000)


def _before_the_start(state: MatchState) -> Iterator[Timer]:
    if (due := countdown_ends(state)) is not None:
        yield Timer(due, _end_countdown)
    if not state.settings.casual and state.countdown_since is None and not state.unattended:
        yield Timer(_after(0, _UNATTENDED_SECONDS), _report_unattended)
    if state.settings.casual and all(state.seats[seat].is_away for seat in state.people):
        yield Timer(_after(state.quiet_since, _EMPTY_ROOM_SECONDS), _close)


def _in_play(state: MatchState) -> Iterator[Timer]:
    """Of two timers that are due together, the one named first here goes first."""
    settings, seats = state.settings, state.seats
    away = [index for index, seat in enumerate(seats) if seat.is_away]
    is_deserted = bool(away) and len(away) == (len(state.people) if settings.casual else len(seats))
    # When all have dropped out it is the network that has failed. The table pauses rather than play for them.
    is_cut_off = is_deserted and all(seats[seat].device for seat in away)
    if is_deserted:
        yield Timer(_after(_last_seen(state), settings.away_seconds), _pause)
    for seat in away:
        if not seats[seat].autopilot:
            grace_ends = _after(seats[seat].away_since, settings.away_seconds)
            yield Timer(grace_ends, _pause if is_deserted else _engage_autopilot, seat)
    if (due := leave_request_ends(state)) is not None:
        yield Timer(due, _let_request_lapse)
    if not state.in_hand:
        yield Timer(break_ends(state), _deal_next)
    for seat in state.awaited:
        if seats[seat].autopilot or seats[seat].bot:
            seconds = settings.bot_seconds + (_SLOW_BOT_SECONDS if seats[seat].bot == _SLOW_BOT else 0)
            yield Timer(_after(state.turns[seat].since, seconds), _move_by_bot, seat)
        else:
            yield Timer(turn_ends(state, seat), _pause if is_cut_off else time_out, seat)


def _last_seen(state: MatchState) -> int:
    return max(state.seats[seat].away_since for seat in state.people)


def _end_countdown(pending: PendingEvents, _: int) -> None:
    state = pending.state
    if state.settings.casual:
        pending.add(e.SeatFreed(state.unready[0], "not_ready"))
    elif state.late:
        progress.end(pending, outcomes.forfeit_result(state, "late", (side_of(state.unready[0]),)))
    else:
        pending.add(e.SeatsLate(state.unready))


def _report_unattended(pending: PendingEvents, _: int) -> None:
    pending.add(e.SeatsLate(pending.state.unready))


def _pause(pending: PendingEvents, _: int) -> None:
    pending.add(e.Paused("deserted", restarts_turn=True))


def _close(pending: PendingEvents, _: int) -> None:
    progress.end_without_result(pending, "deserted")


def _engage_autopilot(pending: PendingEvents, seat: int) -> None:
    pending.add(e.AutopilotEngaged(seat, "away"))
    leaving.end_if_all_agree(pending)


def _let_request_lapse(pending: PendingEvents, _: int) -> None:
    assert pending.state.leave is not None
    pending.add(e.LeaveSettled(pending.state.leave.seat, "refused"))


def _deal_next(pending: PendingEvents, _: int) -> None:
    # The round's clock may have run out during the break. A voided hand is dealt again all the same.
    if not pending.state.is_redeal_due:
        progress.end_if_decided(pending)
    if not pending.state.is_over:
        progress.deal(pending)


def _move_by_bot(pending: PendingEvents, seat: int) -> None:
    state = pending.state
    assert state.hand is not None
    name = state.seats[seat].bot
    bot = make_bot(name if name and name != _SLOW_BOT else _AUTOPILOT, seed=state.seq)
    move = bot.choose(seat_view(state.hand, seat))
    progress.make_move(pending, move, "bot" if name else "autopilot")


def time_out(pending: PendingEvents, seat: int) -> None:
    assert pending.state.hand is not None
    progress.make_move(pending, default_move(pending.state.hand, seat), "timeout")
    state = pending.state
    if not state.is_over and state.seats[seat].timeouts >= state.settings.timeouts_before_autopilot:
        pending.add(e.AutopilotEngaged(seat, "timeouts"))
