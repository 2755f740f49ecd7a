"""Signing a browser in."""

from django.contrib.auth import login
from django.contrib.auth.backends import BaseBackend
from django.http import HttpRequest

from accounts.models import Membership, PersonalLink, Role, User


class PersonalLinkBackend(BaseBackend):
    """A session made from a link lasts while the link does, and never carries an official's powers."""

    def get_user(self, user_id: int) -> User | None:
        offices = Membership.objects.filter(user_id=user_id).exclude(role=Role.PLAYER)
        link = (
            PersonalLink.objects.filter(user_id=user_id, is_revoked=False)
            .filter(user__is_active=True, user__is_staff=False, user__is_superuser=False)
            .exclude(user_id__in=offices.values("user_id"))
            .select_related("user")
            .first()
        )
        return _holder_of(link) if link else None


def sign_in(request: HttpRequest, person: User) -> None:
    """For someone who has shown who they are by anything but a personal link."""
    person.link_nonce = ""
    login(request, person, backend="django.contrib.auth.backends.ModelBackend")


def sign_in_by_link(request: HttpRequest, link: PersonalLink) -> None:
    login(request, _holder_of(link), backend="accounts.sessions.PersonalLinkBackend")


def _holder_of(link: PersonalLink) -> User:
    link.user.link_nonce = link.nonce
    return link.user
