"""Creating people, and what they may change about themselves."""

import uuid
from collections.abc import Iterable

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import BigIntegerField, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts import links, one_time
from accounts.models import Club, Membership, User
from accounts.signals import person_renamed
from accounts.sockets import close_sockets
from core.errors import Refused


def with_id(public_id: uuid.UUID) -> QuerySet[User]:
    """The person whom an id stands for now: after a merge, the member who was kept."""
    named = User.objects.filter(public_id=public_id)
    return User.objects.filter(
        pk__in=named.values(current=Coalesce("merged_into", "pk", output_field=BigIntegerField()))
    )


@transaction.atomic
def create_players(names: Iterable[str], club: Club | None = None) -> list[User]:
    """People with a name and no password. Two may share a name."""
    people = User.objects.bulk_create(
        User(username=f"player-{uuid.uuid4().hex[:16]}", name=name, password=make_password(None))
        for name in names
    )
    if club is not None:
        Membership.objects.bulk_create(Membership(club=club, user=person) for person in people)
    return people


@transaction.atomic
def update_profile(person: User, *, name: str, is_masked: bool) -> None:
    # A request that was under way while the person was anonymised must not bring the name back.
    User.objects.filter(pk=person.pk, is_anonymised=False).update(name=name, is_masked=is_masked)
    person.refresh_from_db(fields=["name", "is_masked"])
    # Replays name the account that sat at the table.
    person.duplicates.update(is_masked=person.is_masked)
    person_renamed.send(sender=User, person=person)


@transaction.atomic
def set_credentials(person: User, *, username: str, password: str) -> None:
    """Ends the person's sessions and links: from now on they sign in with the password."""
    taken = Refused("username_taken", _("Someone else has that username. Choose another."))
    if User.objects.filter(username__iexact=username).exclude(pk=person.pk).exists():
        raise taken
    try:
        User.objects.filter(pk=person.pk, is_anonymised=False).update(
            username=username, password=make_password(password)
        )
    except IntegrityError as error:
        raise taken from error
    person.refresh_from_db(fields=["username", "password"])
    links.revoke_active_link(person, actor=person)
    one_time.cancel_rescue(person)
    if not person.name:
        # They are shown by their username.
        person_renamed.send(sender=User, person=person)
    close_sockets(person)


@transaction.atomic
def create_with_password(*, name: str, username: str, password: str) -> User:
    [person] = create_players([name])
    set_credentials(person, username=username, password=password)
    return person
