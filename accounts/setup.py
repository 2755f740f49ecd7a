"""The first run: there is no default password, only a link that the server prints."""

from django.db import transaction
from django.db.models import Q

from accounts import clubs, one_time, people
from accounts.models import OneTimeLink, Role, User


def first_run_path() -> str | None:
    """The path of the link that creates the first organiser, or None once there is one."""
    if not is_first_run():
        return None
    link, _created = OneTimeLink.objects.get_or_create(purpose=OneTimeLink.Purpose.FIRST_RUN)
    return link.path


def is_first_run() -> bool:
    """The organiser of a demo or a simulation has no password, and does not count."""
    administrators = User.objects.filter(Q(is_superuser=True) | Q(memberships__role=Role.ORGANISER))
    return not any(person.has_password for person in administrators.only("password"))


@transaction.atomic
def create_owner(link: OneTimeLink, *, club_name: str, name: str, username: str, password: str) -> User:
    one_time.consume(link)
    if not is_first_run():
        raise one_time.invalid_link_error()
    owner = people.create_with_password(name=name, username=username, password=password)
    owner.is_staff = owner.is_superuser = True
    owner.save(update_fields=["is_staff", "is_superuser"])
    clubs.create_club(club_name, actor=owner)
    return owner
