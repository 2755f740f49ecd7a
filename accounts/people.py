"""Creating people."""

import uuid
from collections.abc import Iterable

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.models import Club, Membership, User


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
