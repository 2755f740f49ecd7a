"""Signing a browser in."""

from django.contrib.auth import login
from django.contrib.auth.backends import BaseBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.links import person_opened_by, unprivileged_players
from accounts.models import PersonalLink, User


class SessionStore(db.SessionStore):
    """Django's store with a cheaper query. The class's name is part of every stored session's signature."""

    def load(self) -> dict[str, object]:
        stored = (
            Session.objects.filter(pk=self.session_key, expire_date__gt=timezone.now())
            .values_list("session_data", flat=True)
            .first()
        )
        return super().load() if stored is None else self.decode(stored)


class PersonalLinkBackend(BaseBackend):
    """A session made from a link lasts while the link does, and never carries an official's powers."""

    def get_user(self, user_id: int) -> User | None:
        return _user_with_active_link(user_id).first() or _user_behind_duplicate(user_id)


def _user_behind_duplicate(user_id: int) -> User | None:
    """The session stays the duplicate's, so undoing the merge takes the other account out of its reach."""
    links = PersonalLink.objects.filter(user=user_id, user__merged_into__isnull=False, is_revoked=False)
    link = links.select_related("user", "club").first()
    if link is None or (person := person_opened_by(link)) is None:
        return None
    person.link_holder = link.user
    person.link_nonce = link.user.link_nonce = link.nonce
    return person


def _user_with_active_link(user_id: int) -> QuerySet[User]:
    holders = unprivileged_players().filter(pk=user_id, personal_links__is_revoked=False)
    return holders.annotate(link_nonce=F("personal_links__nonce"))  # type: ignore[no-redef]


def sign_in(request: HttpRequest, person: User) -> None:
    """Signs in a person who was authenticated in any way other than a personal link."""
    person.link_nonce = ""
    login(request, person, backend="django.contrib.auth.backends.ModelBackend")


def sign_in_by_link(request: HttpRequest, link: PersonalLink) -> None:
    link.user.link_nonce = link.nonce
    login(request, link.user, backend="accounts.sessions.PersonalLinkBackend")
