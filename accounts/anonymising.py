"""Erases a person's identity, and leaves their results and the event hashes intact."""

import uuid

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import avatars, clubs, links, one_time
from accounts.models import AuditRecord, Club, User
from accounts.roles import lock_as_organiser
from accounts.signals import person_anonymised
from accounts.sockets import close_sockets
from core.errors import Refused


@transaction.atomic
def anonymise_member(club: Club, person: User, *, actor: User) -> None:
    lock_as_organiser(actor, club)
    if not links.managed_players(club).filter(pk=person.pk).exists():
        raise Refused(
            "not_a_ward", _("Officials and members of other clubs can only be anonymised by themselves.")
        )
    _anonymise(person, actor)


@transaction.atomic
def anonymise_self(person: User) -> None:
    owners = User.objects.select_for_update(no_key=True).filter(is_superuser=True, is_active=True)
    if person.is_superuser and list(owners) == [person]:
        raise Refused("last_owner", _("You are the site's only owner. Name another in the site admin first."))
    _anonymise(person, person)


def _anonymise(person: User, actor: User) -> None:
    for duplicate in person.duplicates.all():
        # The duplicate's results are this person's now, so that is where its name may still stand.
        person_anonymised.send(sender=User, person=person, former_name=duplicate.name)
        _anonymise(duplicate, actor)
    own_clubs = list(Club.objects.filter(memberships__user=person).order_by("pk"))
    for club in own_clubs:
        clubs.assign_role(club, person, None, actor=actor)
    links.revoke_active_link(person, actor=actor)
    one_time.cancel_rescue(person)
    avatars.remove_avatar(person)
    AccessAttempt.objects.filter(username__iexact=person.username).delete()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(person.pk)
    ).update(object_repr=person.public_id.hex)

    former_name = person.name
    person.name = person.email = ""
    person.username = f"anonymous-{uuid.uuid4().hex[:16]}"
    person.is_active = person.is_staff = person.is_superuser = person.is_masked = False
    person.is_anonymised = True
    person.last_login = None
    person.set_unusable_password()
    person.save()

    audit_clubs: list[Club | None] = [*own_clubs]
    AuditRecord.objects.bulk_create(
        AuditRecord(club=club, action=AuditRecord.Action.ANONYMISED, actor=actor, subject=person)
        for club in audit_clubs or [None]
    )
    person_anonymised.send(sender=User, person=person, former_name=former_name)
    close_sockets(person)
