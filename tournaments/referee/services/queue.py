"""Referees take cases, hand them back and close them."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games import clock
from tournaments.permissions import may_organise
from tournaments.referee import selectors
from tournaments.referee.models import Case
from tournaments.referee.services import _cases
from tournaments.services.changes import require_referee

_TIME_TO_DECIDE = timedelta(minutes=5)


def take(case: Case, *, by: User, take_over: bool = False) -> Case:
    """With `take_over`, also from a referee who has not decided it in time."""
    with _cases.locked_case(case) as case:
        require_referee(case.tournament, by, case.pairing)
        _require_open(case)
        if case.referee not in (None, by) and not (take_over and is_overdue(case)):
            raise _taken(case)
        if selectors.is_against(case, by) and not may_organise(by, case.tournament):
            raise Refused("own_ruling", _("An appeal goes to a different referee, or the organiser."))
        if case.clocks_restart_at and case.referee != by:
            case.clocks_restart_at = clock.moment() + _TIME_TO_DECIDE
        case.status, case.referee, case.taken_at = Case.Status.TAKEN, by, timezone.now()
        case.save()
        return case


def hand_back(case: Case, *, by: User) -> None:
    with _cases.locked_case(case) as case:
        require_held(case, by)
        case.status, case.referee, case.taken_at = Case.Status.WAITING, None, None
        case.save()


def close(case: Case, *, by: User) -> None:
    """For a case that was kept open after its rulings."""
    with _cases.locked_case(case) as case:
        require_held(case, by)
        if case.awaits_leave or not case.rulings.exists():
            raise Refused("no_ruling", _("This case still needs a ruling."))
        _cases.decide(case)


def is_overdue(case: Case) -> bool:
    return case.taken_at is not None and timezone.now() > case.taken_at + _TIME_TO_DECIDE


def require_held(case: Case, by: User) -> None:
    _require_open(case)
    if case.referee is None:
        raise Refused("not_taken", _("Take the case first."))
    if case.referee != by:
        raise _taken(case)


def _require_open(case: Case) -> None:
    if not case.is_open:
        raise Refused("case_closed", _("This case is closed."))


def _taken(case: Case) -> Refused:
    return Refused("taken", _("%(referee)s has taken this case.") % {"referee": case.referee})
