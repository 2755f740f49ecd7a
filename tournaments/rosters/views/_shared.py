from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from accounts.models import User
from core.errors import Refused


def organiser_of(request: HttpRequest) -> User:
    """For views behind `for_organisers`."""
    assert isinstance(request.user, User)
    return request.user


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The form's cleaned data, or a refusal with its errors. For small forms that are not shown again."""
    if not form.is_valid():
        causes = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise Refused("invalid", " ".join(causes))
    return form.cleaned_data
