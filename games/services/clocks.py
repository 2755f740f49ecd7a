"""Acting on deadlines. Any number of processes may sweep at once: each skips the tables that are held."""

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError, connection, transaction

from core.sql import fetch
from games import clock, store
from games.bots import strong_moves
from games.flow import progress, timers
from games.flow.pending import PendingEvents, Secrets
from games.models import Match
from games.selectors import LIVE
from games.services import bot_answers, outages, presence

_logger = logging.getLogger(__name__)

_STEPS_A_TRANSACTION = 200
# A table's place among those that are due: its deadline and its id.
_Place = tuple[int, int]
_START = (0, 0)
_DUE = "SELECT deadline, id FROM games_match WHERE deadline <= %s"


def sweep() -> None:
    # Read first: whatever was due by then was not made due by an outage that has yet to be credited.
    now = clock.now()
    if not outages.check_in():
        return
    silent = fetch("SELECT match_id FROM games_seat WHERE heard_at < %s", [now - presence.SILENCE_MS])
    for (match_id,) in set(silent):
        with transaction.atomic():
            if Match.objects.filter(pk=match_id).select_for_update(no_key=True, skip_locked=True).exists():
                _guarded(presence.disconnect_silent_seats, match_id)
    _advance_due(now)


def any_due() -> bool:
    return _last_due(clock.now()) != _START


def _advance_due(now: int) -> None:
    """Oldest first, and each table once: one may stay due, while a bot thinks or because it is broken."""
    place, last, checked_in_at = _START, _last_due(now), now
    # Knowing the last spares a transaction that finds nothing, which on SQLite would queue with the moves.
    while place < last:
        with transaction.atomic():
            if (claimed := _claim_next(now, after=place)) is None:
                return
            place = claimed
            _guarded(advance, place[1])
        if clock.now() - checked_in_at >= outages.HEARTBEAT_MS:
            # Keeps a long sweep from being taken for an outage.
            checked_in_at = clock.now()
            if not outages.check_in():
                return


def _last_due(now: int) -> _Place:
    found = fetch(f"{_DUE} ORDER BY deadline DESC, id DESC LIMIT 1", [now])
    return found[0] if found else _START


def _claim_next(now: int, *, after: _Place) -> _Place | None:
    lock = " FOR NO KEY UPDATE SKIP LOCKED" if connection.features.has_select_for_update else ""
    found = fetch(f"{_DUE} AND (deadline, id) > (%s, %s) ORDER BY deadline, id LIMIT 1{lock}", [now, *after])
    return found[0] if found else None


def advance(match_id: int) -> None:
    """Does what is due. The deadline is checked again under the lock, since a move may have come first."""
    with store.appending(match_id) as pending:
        bot_answers.take(match_id, pending)
        for _ in range(_STEPS_A_TRANSACTION):
            if not timers.fire_next(pending):
                break
    bot_answers.ask(match_id, pending.state)


def align_stored_deadlines() -> None:
    """After an upgrade. A stored deadline follows from the stream by rules that a release can change."""
    for match_id in Match.objects.filter(status__in=LIVE).values_list("pk", flat=True):
        _guarded(_align_deadline, match_id)


def _align_deadline(match_id: int) -> None:
    state = store.load(match_id)
    Match.objects.filter(pk=match_id, seq=state.seq).update(deadline=timers.next_deadline(state))


def play_out(match: Match, secrets: Secrets = store.new_secret) -> None:
    """Has bots play the match to its end without waiting. Here `strong` thinks under the lock."""
    moving = True
    while moving:
        with store.appending(match.pk, secrets=secrets) as pending:
            moving = all(_step_early(pending) for _ in range(_STEPS_A_TRANSACTION))
    match.refresh_from_db()


def _step_early(pending: PendingEvents) -> bool:
    if questions := timers.open_questions(pending.state):
        view = bot_answers.view_for(pending.state, questions[0])
        progress.make_move(pending, strong_moves.strong_move(view), "bot")
        return True
    return timers.fire_next(pending, early=True)


def _guarded(act: Callable[[int], None], match_id: int) -> None:
    try:
        act(match_id)
    except (InterfaceError, OperationalError):
        raise  # A database failure affects every match, so stop the sweep.
    except Exception:
        _logger.exception("Match %s could not be moved on; the other tables go on", match_id)
