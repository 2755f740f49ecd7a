"""Making, finding and revoking tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Club, Role, User
from accounts.roles import lock_as_organiser
from tournaments.api.models import Token

_LAST_USED_PRECISION = timedelta(minutes=1)


@transaction.atomic
def issue_token(club: Club, name: str, *, by: User) -> str:
    """Returns the secret, which is not stored and cannot be shown again."""
    lock_as_organiser(by, club)
    secret = f"gd_{secrets.token_hex(24)}"
    membership = club.memberships.get(user=by)
    Token.objects.create(membership=membership, name=name, digest=_digest(secret), ending=secret[-4:])
    return secret


@transaction.atomic
def revoke_token(club: Club, token_id: int, *, by: User) -> None:
    """Any organiser may revoke any of the club's tokens."""
    lock_as_organiser(by, club)
    Token.objects.filter(membership__club=club, pk=token_id).delete()


def tokens_of(club: Club) -> QuerySet[Token]:
    return _valid_tokens().filter(membership__club=club).order_by("-pk")


def use_token(secret: str) -> Token | None:
    token = _valid_tokens().filter(digest=_digest(secret)).first()
    now = timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at > _LAST_USED_PRECISION):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def _valid_tokens() -> QuerySet[Token]:
    return Token.objects.filter(
        membership__role=Role.ORGANISER,
        membership__user__is_active=True,
        membership__user__is_anonymised=False,
    ).select_related("membership__user", "membership__club")


def _digest(secret: str) -> str:
    # The secret is random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
