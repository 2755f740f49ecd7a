from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from tournaments.scorekeeping.models import Scoresheet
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
