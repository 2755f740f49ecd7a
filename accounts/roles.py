"""Who may do what in a club. Being the site's owner gives no role in any club."""

from django.utils.translation import gettext as _

from accounts.actors import SYSTEM, Actor, Visitor
from accounts.models import Club, Membership, Role, User
from core.errors import Refused


def role_in(visitor: Visitor, club_id: int) -> Role | None:
    if not isinstance(visitor, User):
        return None
    role = Membership.objects.filter(user=visitor, club=club_id).values_list("role", flat=True).first()
    return Role(role) if role else None


def is_organiser(visitor: Visitor, club_id: int) -> bool:
    return role_in(visitor, club_id) == Role.ORGANISER


def is_official(visitor: Visitor, club_id: int) -> bool:
    """A referee or an organiser."""
    return role_in(visitor, club_id) in (Role.ORGANISER, Role.REFEREE)


def lock_as_organiser(actor: Actor, club: Club) -> None:
    """Locks the club's row, then checks the actor's role, so that it cannot change before the commit."""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    if actor is not SYSTEM and not is_organiser(actor, club.pk):
        raise Refused("not_organiser", _("Only an organiser of this club may do that."))


def may_create_club(visitor: Visitor) -> bool:
    if not isinstance(visitor, User):
        return False
    return visitor.is_superuser or visitor.memberships.filter(role=Role.ORGANISER).exists()
