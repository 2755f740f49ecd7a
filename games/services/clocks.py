"""Acting on deadlines. All of it is safe to run twice, or in two processes at once."""

import logging
from collections.abc import Callable, Iterable

from django.db import InterfaceError, OperationalError, transaction

from games import clock, store
from games.flow import timers
from games.flow.events import OutageCredited
from games.flow.ledger import Secrets
from games.models import Match, Pulse, Seat
from games.selectors import LIVE
from games.services import presence

_logger = logging.getLogger(__name__)

_PULSE_MS = 1000
# A longer gap between pulses means that the server was down.
_OUTAGE_MS = 4000
_GRACE_MS = 15_000
_STEPS_A_TRANSACTION = 200


def sweep() -> None:
    make_up_for_outage()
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


def make_up_for_outage() -> None:
    """Gives every live table back the time since the last pulse, if that was long ago, and a grace period."""
    last = Pulse.objects.filter(pk=1).values_list("at", flat=True).first()
    if last is None:
        Pulse.objects.get_or_create(pk=1, defaults={"at": clock.now()})
    elif clock.now() - last > _OUTAGE_MS:
        _credit_outage(last)
    elif abs(clock.now() - last) >= _PULSE_MS:
        Pulse.objects.filter(pk=1).update(at=clock.now())


@transaction.atomic
def _credit_outage(last: int) -> None:
    # Whoever moves the pulse on does the crediting; a second sweeper waits here and then finds nothing to do.
    if not Pulse.objects.filter(pk=1, at=last).update(at=clock.now()):
        return
    for match_id in Match.objects.filter(status__in=LIVE).order_by("pk").values_list("pk", flat=True):
        with store.appending(match_id) as ledger:
            table = ledger.table
            if not table.pause and not table.is_over:
                ledger.add(OutageCredited(ledger.at - max(last, table.created_at), _GRACE_MS))
    Seat.objects.filter(heard_at__isnull=False).update(heard_at=clock.now())
    Pulse.objects.filter(pk=1).update(at=clock.now())


def _each(match_ids: Iterable[int], act: Callable[[int], None]) -> None:
    pulsed_at = clock.now()
    for match_id in match_ids:
        try:
            act(match_id)
        except (InterfaceError, OperationalError):
            raise  # The database is in trouble, not this table.
        except Exception:
            _logger.exception("Match %s could not be moved on; the other tables go on", match_id)
        if clock.now() - pulsed_at >= _PULSE_MS:
            # A long sweep is no outage.
            pulsed_at = clock.now()
            Pulse.objects.filter(pk=1).update(at=pulsed_at)
