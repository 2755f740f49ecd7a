import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from accounts.models import Club, User
from accounts.roles import is_organiser
from core.errors import Refused

_View = Callable[..., HttpResponse]


def person_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def next_url(request: HttpRequest) -> str:
    """The `next` parameter if it is a path on this site, otherwise the home page."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_safe = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if is_safe else "/"


@contextmanager
def refusal_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        form.add_error(field, str(refusal))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def link_page(view: _View) -> _View:
    """For a view whose URL holds a secret token: never cached, and a refusal becomes a helpful 404 page."""

    @never_cache
    @functools.wraps(view)
    def wrapper(request: HttpRequest, token: str) -> HttpResponse:
        try:
            return view(request, token)
        except Refused as refusal:
            return render(request, "accounts/dead_link.html", {"reason": refusal}, status=404)

    return wrapper


def organiser_page(view: _View) -> _View:
    """Passes the view the club in place of its slug, and requires the user to be its organiser."""

    @never_cache
    @login_required
    @functools.wraps(view)
    def wrapper(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        club = get_object_or_404(Club, slug=slug)
        if not is_organiser(request.user, club.pk):
            raise PermissionDenied
        return view(request, club, **kwargs)

    return wrapper
