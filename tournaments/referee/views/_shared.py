from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, QueryDict

from accounts.models import User


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def number_in(data: QueryDict, name: str) -> int | None:
    """Parses a hidden field that a script fills in. None unless it is a small whole number."""
    value = str(data.get(name, ""))
    return int(value) if value.isascii() and value.isdigit() and len(value) < 10 else None
