"""Links that work once: first run, invitation and password reset (rescue). Using one deletes its row."""

from datetime import timedelta

from axes.utils import reset as clear_lockout
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import _secrets
from accounts.models import AuditRecord, OneTimeLink, Role, User
from core.errors import Refused

RESCUE_MINUTES = 30


def unexpired(purpose: OneTimeLink.Purpose) -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(purpose=purpose).exclude(expires_at__lte=timezone.now())


def find(purpose: OneTimeLink.Purpose, token: str) -> OneTimeLink:
    link = unexpired(purpose).filter(nonce=_secrets.nonce_in(token)).select_related("user", "club").first()
    if link is None:
        raise invalid_link_error()
    return link


def consume(link: OneTimeLink) -> None:
    """Deletes the link. If two requests use it at once, the second is refused."""
    deleted, _by_model = OneTimeLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise invalid_link_error()


def invalid_link_error() -> Refused:
    return Refused("link_spent", _("This link has been used, has expired or is incomplete."))


@transaction.atomic
def issue_rescue(username: str) -> OneTimeLink:
    """For whoever can run commands on the server. It replaces the person's earlier rescue link."""
    active = User.objects.filter(is_active=True)
    person = active.filter(username=username).first() or active.filter(username__iexact=username).first()
    if person is None:
        organisers = active.filter(memberships__role=Role.ORGANISER).exclude(password__startswith="!")
        known = ", ".join(sorted(set(organisers.values_list("username", flat=True)))) or "-"
        raise Refused(
            "unknown_username",
            _("Nobody has the username “%(username)s”. The organisers' usernames: %(known)s")
            % {"username": username, "known": known},
        )
    cancel_rescue(person)
    clear_lockout(username=person.username)
    club_ids: list[int | None] = [*person.memberships.values_list("club_id", flat=True)]
    AuditRecord.objects.bulk_create(
        AuditRecord(club_id=club_id, action=AuditRecord.Action.RESCUE_ISSUED, subject=person)
        for club_id in club_ids or [None]
    )
    return OneTimeLink.objects.create(
        purpose=OneTimeLink.Purpose.RESCUE,
        user=person,
        expires_at=timezone.now() + timedelta(minutes=RESCUE_MINUTES),
    )


def cancel_rescue(person: User) -> None:
    OneTimeLink.objects.filter(purpose=OneTimeLink.Purpose.RESCUE, user=person).delete()
