"""Locking, checking and saving a table's sheet."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from core.errors import Refused
from core.realtime.live import refresh_pages
from tournaments.formats.results import Result
from tournaments.models import Pairing
from tournaments.scorekeeping.models import Scoresheet
from tournaments.scorekeeping.tally import Tally
from tournaments.services.changes import fresh_pairing, require_uncancelled
from tournaments.wording.errors import refusing

_MAX_HANDS = 200


@contextmanager
def locked_sheet(pairing: Pairing) -> Iterator[Scoresheet]:
    """Locks the sheet alone, so that tables never wait for each other. Take the tournament's lock first."""
    with transaction.atomic(), refusing():
        sheet, _created = Scoresheet.objects.select_for_update().get_or_create(pairing_id=pairing.pk)
        sheet.pairing = pairing = fresh_pairing(pairing.round.tournament, pairing)
        require_uncancelled(pairing.round.tournament)
        if pairing.result:
            raise Refused("has_result", _("This match has its result. Call the referee if it is wrong."))
        if pairing.round.tournament.is_online or pairing.match or pairing.table is None or pairing.is_void:
            raise Refused("not_in_person", _("This match is not played with real cards."))
        if pairing.round.tournament.is_duplicate:
            raise Refused(
                "duplicate", _("Write each board's result on the slip, and hand it to the referee.")
            )
        if not pairing.round.has_started:
            raise Refused("not_in_play", _("The round has not started yet."))
        yield sheet


def require_state(sheet: Scoresheet, revision: int, status: str) -> None:
    if (sheet.revision, sheet.status) != (revision, status):
        raise stale_sheet()


def stale_sheet() -> Refused:
    return Refused("stale", _("The score has just been changed. This is how it stands now."))


def require_hand_allowed(sheet: Scoresheet) -> None:
    if tally_of(sheet).is_over or len(sheet.orders) >= _MAX_HANDS:
        raise Refused("match_over", _("The match is over: submit the result."))


def submitted_result(sheet: Scoresheet) -> Result:
    if sheet.claim is None:
        raise Refused("not_submitted", _("The table has not submitted a result."))
    return sheet.claim


def tally_of(sheet: Scoresheet) -> Tally:
    return Tally(sheet.pairing.round.tournament, sheet)


def reopen(sheet: Scoresheet) -> None:
    sheet.status, sheet.claimed, sheet.awaits_referee = Scoresheet.Status.KEEPING, None, False
    sheet.submitted_side, sheet.submitted_device, sheet.submitted_by = None, "", None
    save_sheet(sheet)
    _tell_screens(sheet)


def save_sheet(sheet: Scoresheet) -> None:
    sheet.revision += 1
    sheet.save()
    refresh_pages(f"scoresheet.{sheet.pairing_id}")
    refresh_pages(f"tables.{sheet.pairing.round.tournament_id}")
    if sheet.claimed:
        _tell_screens(sheet)


def _tell_screens(sheet: Scoresheet) -> None:
    """A player's screen shows a result that waits to be confirmed, and no hands."""
    refresh_pages(f"claims.{sheet.pairing.round.tournament_id}")
