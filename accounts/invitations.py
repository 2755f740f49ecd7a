"""Inviting a referee or another organiser."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import clubs, one_time, people
from accounts.actors import Visitor
from accounts.models import AuditRecord, Club, OneTimeLink, Role, User
from accounts.roles import lock_as_organiser, role_in
from core.errors import Refused

_LIFETIME = timedelta(days=7)


def pending(club: Club) -> QuerySet[OneTimeLink]:
    return one_time.unexpired(OneTimeLink.Purpose.INVITATION).filter(club=club).order_by("pk")


@transaction.atomic
def invite(club: Club, role: Role, *, actor: User) -> OneTimeLink:
    """An invitation is not tied to a recipient, so its sender cannot use it to sign in as someone else."""
    lock_as_organiser(actor, club)
    AuditRecord.objects.create(
        club=club, action=AuditRecord.Action.INVITATION_ISSUED, actor=actor, detail={"to": role}
    )
    return OneTimeLink.objects.create(
        purpose=OneTimeLink.Purpose.INVITATION,
        club=club,
        role=role,
        user=actor,
        expires_at=timezone.now() + _LIFETIME,
    )


@transaction.atomic
def withdraw(club: Club, invitation_id: int, *, actor: User) -> None:
    lock_as_organiser(actor, club)
    pending(club).filter(pk=invitation_id).delete()


def already_has_role(invitation: OneTimeLink, visitor: Visitor) -> bool:
    assert invitation.club_id is not None
    return role_in(visitor, invitation.club_id) in (Role.ORGANISER, invitation.role)


@transaction.atomic
def accept(
    invitation: OneTimeLink, visitor: Visitor, *, name: str = "", username: str = "", password: str = ""
) -> User:
    """A signed-in visitor keeps their account. Anyone without a password has to set one."""
    assert invitation.club is not None
    assert invitation.user is not None
    lock_as_organiser(invitation.user, invitation.club)
    if already_has_role(invitation, visitor):
        raise Refused("has_role", _("You have this role already. Send the link to the person it is for."))
    one_time.consume(invitation)
    person = visitor if isinstance(visitor, User) else people.create_players([name])[0]
    if not person.has_password:
        people.set_credentials(person, username=username, password=password)
    clubs.assign_role(invitation.club, person, Role(invitation.role), actor=invitation.user)
    return person
