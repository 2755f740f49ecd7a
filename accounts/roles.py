"""Who may do what in a club. Being the site's owner gives no role in any club."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import Membership, Role, User

Visitor = User | AnonymousUser


def role_in(visitor: Visitor, club_id: int) -> Role | None:
    if not isinstance(visitor, User):
        return None
    role = Membership.objects.filter(user=visitor, club_id=club_id).values_list("role", flat=True).first()
    return Role(role) if role else None


def is_organiser(visitor: Visitor, club_id: int) -> bool:
    return role_in(visitor, club_id) == Role.ORGANISER


def is_official(visitor: Visitor, club_id: int) -> bool:
    """A referee or an organiser."""
    return role_in(visitor, club_id) in (Role.ORGANISER, Role.REFEREE)
