"""The referee's side of an undo."""

from django.utils.translation import gettext as _

from tournaments.models import Announcement
from tournaments.referee.models import Case, Ruling
from tournaments.referee.services import _cases
from tournaments.referee.services.auto_cases import refresh_tables_in_play
from tournaments.services.changes import require_organiser, require_referee
from tournaments.services.undoing import Undoing


def prepare(change: Undoing) -> None:
    if not change.reversal.touches(Case):
        return
    rulings = Ruling.objects.filter(step__in=change.steps).select_related("case__pairing__round__tournament")
    for ruling in rulings.order_by("-pk"):
        case = ruling.case
        _cases.refresh_table(case.pairing_id)
        if not change.unstarted_rounds:
            require_referee(change.tournament, change.by, case.pairing)
        if case.appeal_of_id:
            require_organiser(change.tournament, change.by)
            change.losses.append(_("The decision on the appeal in %(case)s is taken back.") % {"case": case})


def follow(change: Undoing) -> None:
    if rounds := change.unstarted_rounds:
        # A table that has not begun has no cases.
        Case.objects.filter(pairing__round__in=rounds).delete()
    if change.reversal.touches(Announcement):
        refresh_tables_in_play(change.tournament.pk)
