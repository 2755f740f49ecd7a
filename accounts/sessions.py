"""Signing a browser in."""

from django.contrib.auth import login
from django.contrib.auth.backends import BaseBackend
from django.http import HttpRequest

from accounts.models import PersonalLink, Role, User

# Every request and socket of a player runs this, and the ORM takes far longer to write it than to run it.
_HOLDER_OF_A_LIVE_LINK = """
    SELECT person.*, link.nonce AS link_nonce
    FROM accounts_user person JOIN accounts_personallink link ON link.user_id = person.id
    WHERE person.id = %s AND NOT link.is_revoked
      AND person.is_active AND NOT person.is_staff AND NOT person.is_superuser
      AND NOT EXISTS (SELECT 1 FROM accounts_membership WHERE user_id = person.id AND role <> %s)
"""


class PersonalLinkBackend(BaseBackend):
    """A session made from a link lasts while the link does, and never carries an official's powers."""

    def get_user(self, user_id: int) -> User | None:
        return next(iter(User.objects.raw(_HOLDER_OF_A_LIVE_LINK, [user_id, Role.PLAYER.value])), None)


def sign_in(request: HttpRequest, person: User) -> None:
    """For someone who has shown who they are by anything but a personal link."""
    person.link_nonce = ""
    login(request, person, backend="django.contrib.auth.backends.ModelBackend")


def sign_in_by_link(request: HttpRequest, link: PersonalLink) -> None:
    link.user.link_nonce = link.nonce
    login(request, link.user, backend="accounts.sessions.PersonalLinkBackend")
