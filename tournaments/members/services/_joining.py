from django.db import transaction
from django.utils.translation import gettext as _

from accounts import details
from accounts.clubs import assign_role
from accounts.models import Club, Role, User
from accounts.roles import lock_as_organiser
from core.errors import Refused
from tournaments.selectors.people import appearances, guests_of


@transaction.atomic
def admit_guest(club: Club, person: User, *, by: User) -> None:
    """Only somebody who has entered one of the club's events, so that no stranger is taken in by their id."""
    lock_as_organiser(by, club)
    if not guests_of(club.pk).filter(pk=person.pk).exists():
        raise Refused("not_guest", _("That person is a member already, or has never entered here."))
    assign_role(club, person, Role.PLAYER, actor=by)
    details.store(club.pk, {person.pk: {"workplace": appearances(club.pk, person)[0].entry.club}})
