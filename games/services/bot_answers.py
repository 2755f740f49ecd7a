"""The moves of `strong`, which one clock worker asks for and whichever sweeps the table next plays.

They pass through the shared cache, and are safe to lose: the basic bot moves for one that is late.
"""

import logging
from concurrent.futures import Future
from functools import partial

from django.core.cache import caches

from games import strong_pools
from games.engine.commands import Move
from games.engine.views import SeatView, seat_view
from games.flow import timers
from games.flow.pending import PendingEvents
from games.flow.state import MatchState

_logger = logging.getLogger(__name__)

_THINKING = "thinking"
_KEPT_SECONDS = 10

# By key, the questions that this process has asked and that have no answer yet, each with its match's id.
_unanswered: dict[str, tuple[int, Future[Move]]] = {}


def take(match_id: int, pending: PendingEvents) -> None:
    for key, question in _questions(match_id, pending.state).items():
        if (answer := caches["shared"].get(key, _THINKING)) != _THINKING:
            timers.take_answer(pending, question, answer)


def ask(match_id: int, state: MatchState) -> None:
    """Asks what no worker has asked yet, and withdraws what need no longer be answered."""
    questions = _questions(match_id, state)
    for key, (asked_for, future) in _unanswered.copy().items():
        if asked_for == match_id and key not in questions:
            future.cancel()
    for key, question in questions.items():
        if caches["shared"].add(key, _THINKING, _KEPT_SECONDS):
            future = strong_pools.ask_for_move(view_for(state, question))
            _unanswered[key] = match_id, future
            future.add_done_callback(partial(_hand_in, key))


def view_for(state: MatchState, question: timers.Question) -> SeatView:
    assert state.hand is not None
    return seat_view(state.hand, question.seat)


def _questions(match_id: int, state: MatchState) -> dict[str, timers.Question]:
    return {
        f"move:{match_id}:{state.created_at}:{question.turn.seq}:{question.seat}": question
        for question in timers.open_questions(state)
    }


def _hand_in(key: str, future: Future[Move]) -> None:
    if future.cancelled():
        caches["shared"].delete(key)
    elif error := future.exception():
        _logger.warning("The basic bot will move for the strong one: %s", error)
    else:
        caches["shared"].set(key, future.result(), _KEPT_SECONDS)
    _unanswered.pop(key, None)
