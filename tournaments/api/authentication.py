from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import User
from tournaments.api.models import Token
from tournaments.api.tokens import use_token


class BearerToken(BaseAuthentication):
    """The API's only authentication. Session cookies are ignored."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = use_token(secret.strip())
        if token is None:
            message = _("This token is unknown or revoked, or its maker is no longer an organiser.")
            raise AuthenticationFailed(message, "bad_token")
        return token.membership.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class _BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From the API page of your club."}
