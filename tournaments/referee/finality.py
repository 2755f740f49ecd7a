"""An appeal's decision is final: on every page, and in the API, only an organiser changes it."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import User
from core.errors import Refused
from tournaments.models import Pairing, Penalty
from tournaments.permissions import may_organise
from tournaments.referee import selectors
from tournaments.referee.models import Case


def require_not_final(
    pairing: Pairing, by: Actor, *, penalty: Penalty | None = None, deal: int | None = None
) -> None:
    """Before a change to the match's result or points. A `penalty` or a `deal` can be settled during play."""
    if not isinstance(by, User) or may_organise(by, pairing.round.tournament):
        return
    held = set(pairing.cases.filter(referee=by, status=Case.Status.TAKEN).values_list("kind", flat=True))
    if Case.Kind.APPEAL in held:
        return
    if final := selectors.final_decision(pairing):
        message = _("%(case)s settled this match on appeal. Only the organiser can change it now.")
        raise Refused("final", message % {"case": final})
    if final := _appeal_that_settled(pairing, penalty, deal):
        message = _("%(case)s settled this on appeal. Only the organiser can change it now.")
        raise Refused("final", message % {"case": final})
    if not held:
        require_not_appealed(pairing, by)


def require_not_appealed(pairing: Pairing, by: User) -> None:
    if selectors.is_appealed_against(by, pairing):
        raise Refused("own_ruling", _("An appeal goes to a different referee, or the organiser."))


def _appeal_that_settled(pairing: Pairing, penalty: Penalty | None, deal: int | None) -> Case | None:
    if penalty is None and not (deal and pairing.match_id):
        return None
    decided = pairing.cases.filter(kind=Case.Kind.APPEAL, status=Case.Status.DECIDED)
    for ruling in selectors.rulings().filter(Q(case__in=decided) | Q(case__appeal__in=decided)):
        is_same = selectors.ruling_behind(penalty) == ruling if penalty else ruling.detail.get("deal") == deal
        if is_same:
            return ruling.case if ruling.case.appeal_of_id else ruling.case.appeal
    return None
