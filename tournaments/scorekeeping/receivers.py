from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from tournaments.models import Pairing
from tournaments.scorekeeping.models import Scoresheet
from tournaments.scorekeeping.services import empty_sheet
from tournaments.selectors.pairings import ENTRY_FIELDS
from tournaments.services.reseating import reseated
from tournaments.services.undoing import Undoing, undoing


@receiver(undoing)
def _drop_sheets(change: Undoing, **kwargs: Any) -> None:
    """Taps are no steps. A round that starts again may seat other people, so it starts with empty sheets."""
    if rounds := change.unstarted_rounds:
        sheets = Scoresheet.objects.filter(pairing__round__in=rounds)
        if count := sheets.exclude(hands="", claimed__isnull=True).count():
            change.losses.append(
                _("Scores that tables have kept on a phone are dropped: %(count)s.") % {"count": count}
            )
        sheets.delete()


@receiver(reseated)
def _empty_sheets(pairings: Sequence[Pairing], losses: list[str], **kwargs: Any) -> None:
    for pairing in pairings:
        if pairing.round.tournament.is_online or not empty_sheet(pairing):
            continue
        message = _("%(pairing)s has kept a score on a phone, which is dropped for good.")
        losses.append(message % {"pairing": pairing})


@receiver(undoing)
def _empty_sheets_of_a_swap(change: Undoing, **kwargs: Any) -> None:
    swapped = change.reversal.rows_changing(Pairing, *(f"{field}_id" for field in ENTRY_FIELDS))
    if not swapped:
        return
    tables = Pairing.objects.filter(pk__in=swapped, table__isnull=False, round__started_at__isnull=False)
    staying = tables.exclude(round__in=change.unstarted_rounds).exclude(
        pk__in=change.reversal.removed[Pairing]
    )
    _empty_sheets(list(staying.select_related("round__tournament")), change.losses)
