"""Taking back what a ruling did to the score on a table's phone."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.referee import selectors
from tournaments.referee.kinds._results import give_result, play_on
from tournaments.referee.kinds.context import NO_EFFECT, Detail, RulingContext
from tournaments.referee.models import Ruling
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.models import AWARDED
from tournaments.scorekeeping.selectors import tally_of
from tournaments.services.clearing import later_round


def restore_sheet_hand(context: RulingContext, ruling: Ruling) -> Detail:
    edit = ruling.detail.get("edit")
    if edit is None:
        is_unrecorded = ruling.kind == "void" and "deal" not in ruling.detail
        return NO_EFFECT if is_unrecorded else {"variant": "on_paper"}
    later = selectors.standing(selectors.rulings_at(context.pairing)).filter(pk__gt=ruling.pk)
    if blocking := later.filter(detail__has_key="edit", revokes=None).last():
        # The hands are numbered afresh after each.
        message = _("%(case)s has changed this table's hands since. Revoke that ruling first.")
        raise Refused("ruled_since", message % {"case": blocking.case})
    number, was, became = edit
    effect = restore_sheet(context, lambda: scoresheets.restore_hand(context.pairing, *edit))
    variant = "not_played" if not was else "still_ruled" if was.endswith(AWARDED) else "as_played"
    undone_by = {} if "variant" in effect else {"edit": (number, became, was)}
    return {"variant": variant, "deal": number} | effect | undone_by


def restore_sheet(context: RulingContext, restore: Callable[[], bool]) -> Detail:
    """A result that came from the sheet follows it."""
    pairing = context.pairing
    before = tally_of(pairing)
    if pairing.is_void or not restore():
        return {"variant": "on_paper"}
    if pairing.result is None:
        return {}
    after, stood = tally_of(pairing), pairing.result.unsealed
    if not before.hands or stood != before.result:
        return {"result_stands": True}
    is_unfinished = before.is_over and not after.is_over and not later_round(pairing)
    if is_unfinished or after.needs_decider or not after.hands:
        return play_on(context)
    if after.result != stood:
        give_result(context, after.result)
    return {}
