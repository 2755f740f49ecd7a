"""Acting on deadlines. All of it is safe to run twice, or in two processes at once."""

import logging
from collections.abc import Callable, Iterable

from django.db import InterfaceError, OperationalError

from games import clock, store
from games.flow import timers
from games.flow.ledger import Secrets
from games.models import Match, Pulse, Seat
from games.services import outages, presence

_logger = logging.getLogger(__name__)

_STEPS_A_TRANSACTION = 200


def sweep() -> None:
    if outages.is_down(Pulse.Part.WEB):
        return  # Nobody can move. The sweep's own pulse stops too, so that this time is given back.
    outages.make_up_for_outage()
    now = clock.now()
    silent = Seat.objects.filter(heard_at__lt=now - presence.SILENCE_MS)
    _each(set(silent.values_list("match_id", flat=True).order_by()), presence.notice_silence)
    _each(Match.objects.filter(deadline__lte=now).order_by("deadline").values_list("pk", flat=True), advance)


def advance(match_id: int) -> None:
    """Does what is due. The deadline is looked at again under the lock, where a move may have beaten it."""
    with store.appending(match_id) as ledger:
        for _ in range(_STEPS_A_TRANSACTION):
            if not timers.fire_next(ledger):
                return


def play_out(match: Match, secrets: Secrets = store.new_secret) -> None:
    """Has bots play the match to its end without waiting."""
    moving = True
    while moving:
        with store.appending(match.pk, secrets=secrets) as ledger:
            moving = all(timers.fire_next(ledger, early=True) for _ in range(_STEPS_A_TRANSACTION))
    match.refresh_from_db()


def _each(match_ids: Iterable[int], act: Callable[[int], None]) -> None:
    pulsed_at = clock.now()
    for match_id in match_ids:
        try:
            act(match_id)
        except (InterfaceError, OperationalError):
            raise  # The database is in trouble, not this table.
        except Exception:
            _logger.exception("Match %s could not be moved on; the other tables go on", match_id)
        if clock.now() - pulsed_at >= outages.PULSE_MS:
            # A long sweep is no outage.
            pulsed_at = clock.now()
            outages.pulse(Pulse.Part.SWEEP)
