"""Acting on deadlines. All of it is safe to run twice, or in two processes at once."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Future

from django.db import InterfaceError, OperationalError

from games import clock, store, strong_pools
from games.bots import strong_moves
from games.engine.commands import Move
from games.engine.views import SeatView, seat_view
from games.flow import progress, timers
from games.flow.pending import PendingEvents, Secrets
from games.flow.state import MatchState
from games.models import Match, ProcessHeartbeat, Seat
from games.services import outages, presence

_logger = logging.getLogger(__name__)

_STEPS_A_TRANSACTION = 200

# By match: futures of the moves of `strong`. Safe to lose, since the next sweep asks again.
_pending_moves: dict[int, dict[timers.Question, Future[Move]]] = {}


def sweep() -> None:
    if outages.is_down(ProcessHeartbeat.Process.WEB):
        return  # Nobody can move. The sweep's heartbeat stops too, so this time is credited later.
    outages.credit_outage()
    now = clock.now()
    silent = Seat.objects.filter(heard_at__lt=now - presence.SILENCE_MS).order_by()
    _each(set(silent.values_list("match_id", flat=True)), presence.disconnect_silent_seats)
    due = list(Match.objects.filter(deadline__lte=now).order_by("deadline").values_list("pk", flat=True))
    for match_id in _pending_moves.keys() - due:
        _cancel(_pending_moves.pop(match_id, {}))
    _each(due, advance)


def advance(match_id: int) -> None:
    """Does what is due. The deadline is checked again under the lock, since a move may have come first."""
    futures = _pending_moves.pop(match_id, {})
    with store.appending(match_id) as pending:
        for question, future in futures.items():
            if future.done() and not future.exception():
                timers.take_answer(pending, question, future.result())
        for _ in range(_STEPS_A_TRANSACTION):
            if not timers.fire_next(pending):
                break
    if questions := timers.open_questions(pending.state):
        _pending_moves[match_id] = {
            each: futures.pop(each) if each in futures else _ask(pending.state, each) for each in questions
        }
    _cancel(futures)


def play_out(match: Match, secrets: Secrets = store.new_secret) -> None:
    """Has bots play the match to its end without waiting. Here `strong` thinks under the lock."""
    moving = True
    while moving:
        with store.appending(match.pk, secrets=secrets) as pending:
            moving = all(_step_early(pending) for _ in range(_STEPS_A_TRANSACTION))
    match.refresh_from_db()


def _step_early(pending: PendingEvents) -> bool:
    if questions := timers.open_questions(pending.state):
        progress.make_move(pending, strong_moves.strong_move(_view(pending.state, questions[0])), "bot")
        return True
    return timers.fire_next(pending, early=True)


def _view(state: MatchState, question: timers.Question) -> SeatView:
    assert state.hand is not None
    return seat_view(state.hand, question.seat)


def _ask(state: MatchState, question: timers.Question) -> Future[Move]:
    future = strong_pools.ask_for_move(_view(state, question))
    future.add_done_callback(_report_failure)
    return future


def _report_failure(future: Future[Move]) -> None:
    if not future.cancelled() and (error := future.exception()):
        _logger.warning("The basic bot will move for the strong one: %s", error)


def _cancel(futures: dict[timers.Question, Future[Move]]) -> None:
    for future in futures.values():
        future.cancel()


def _each(match_ids: Iterable[int], act: Callable[[int], None]) -> None:
    heartbeat_at = clock.now()
    for match_id in match_ids:
        try:
            act(match_id)
        except (InterfaceError, OperationalError):
            raise  # A database failure affects every match, so stop the sweep.
        except Exception:
            _logger.exception("Match %s could not be moved on; the other tables go on", match_id)
        if clock.now() - heartbeat_at >= outages.HEARTBEAT_MS:
            # Keeps a long sweep from being taken for an outage.
            heartbeat_at = clock.now()
            outages.record_heartbeat(ProcessHeartbeat.Process.SWEEP)
