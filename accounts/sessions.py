"""Signing a browser in."""

from django.contrib.auth import login
from django.contrib.auth.backends import BaseBackend
from django.contrib.sessions.backends import db
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from accounts.links import person_opened_by
from accounts.models import PersonalLink, Role, User
from core import sql


class SessionStore(db.SessionStore):
    """Django's store with a cheaper query. The class's name is part of every stored session's signature."""

    def load(self) -> dict[str, object]:
        stored = sql.fetch(
            "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s",
            [self.session_key, connection.ops.adapt_datetimefield_value(timezone.now())],
        )
        return self.decode(stored[0][0]) if stored else super().load()

    def cycle_key(self) -> None:
        """A session that was never stored has no key to replace, and is written once, with the response."""
        if self.session_key is not None:
            super().cycle_key()


class PersonalLinkBackend(BaseBackend):
    """A session made from a link lasts while the link does, and never carries an official's powers."""

    def get_user(self, user_id: int) -> User | None:
        return _user_with_active_link(user_id) or _user_behind_duplicate(user_id)


def _user_behind_duplicate(user_id: int) -> User | None:
    """The session stays the duplicate's, so undoing the merge takes the other account out of its reach."""
    links = PersonalLink.objects.filter(user=user_id, user__merged_into__isnull=False, is_revoked=False)
    link = links.select_related("user", "club").first()
    if link is None or (person := person_opened_by(link)) is None:
        return None
    person.link_holder = link.user
    person.link_nonce = link.user.link_nonce = link.nonce
    return person


def _user_with_active_link(user_id: int) -> User | None:
    """If they are among `links.unprivileged_players`. Every socket asks, so it is plain SQL."""
    holders = sql.instances(
        User,
        "JOIN accounts_personallink link ON link.user_id = accounts_user.id AND NOT link.is_revoked"
        " WHERE accounts_user.id = %s AND is_active AND NOT is_staff AND NOT is_superuser"
        " AND NOT EXISTS (SELECT 1 FROM accounts_membership WHERE user_id = accounts_user.id AND role <> %s)",
        [user_id, Role.PLAYER.value],
        link_nonce="link.nonce",
    )
    return next(iter(holders), None)


def sign_in(request: HttpRequest, person: User) -> None:
    """Signs in a person who was authenticated in any way other than a personal link."""
    person.link_nonce = ""
    login(request, person, backend="django.contrib.auth.backends.ModelBackend")


def sign_in_by_link(request: HttpRequest, link: PersonalLink) -> None:
    link.user.link_nonce = link.nonce
    login(request, link.user, backend="accounts.sessions.PersonalLinkBackend")
